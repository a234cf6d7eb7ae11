//! The engine makes the smaller levels of its built-in pictures with this. Our renderer reads only a picture's first
//! level, and makes the others itself. So taking the nearest pixel will do, in place of filters for every kind of pixel
//! and half a megabyte of tables.

use std::convert::Infallible;

use images::Image;

#[derive(Clone, Copy)]
pub enum PixelType {
    U8,
    U8x2,
    U8x3,
    U8x4,
    U16,
    U16x2,
    U16x3,
    U16x4,
    F32,
}

impl PixelType {
    fn bytes(self) -> usize {
        match self {
            Self::U8 => 1,
            Self::U8x2 | Self::U16 => 2,
            Self::U8x3 => 3,
            Self::U8x4 | Self::U16x2 | Self::F32 => 4,
            Self::U16x3 => 6,
            Self::U16x4 => 8,
        }
    }
}

pub mod images {
    use super::{Infallible, PixelType};

    pub struct Image {
        pub(crate) width: usize,
        pub(crate) height: usize,
        pub(crate) pixel_type: PixelType,
        pub(crate) bytes: Vec<u8>,
    }

    impl Image {
        pub fn new(width: u32, height: u32, pixel_type: PixelType) -> Self {
            let bytes = vec![0; width as usize * height as usize * pixel_type.bytes()];
            let Ok(image) = Self::from_vec_u8(width, height, bytes, pixel_type);
            image
        }

        pub fn from_vec_u8(
            width: u32,
            height: u32,
            bytes: Vec<u8>,
            pixel_type: PixelType,
        ) -> Result<Self, Infallible> {
            Ok(Self {
                width: width as usize,
                height: height as usize,
                pixel_type,
                bytes,
            })
        }

        pub fn buffer(&self) -> &[u8] {
            &self.bytes
        }
    }
}

pub enum FilterType {
    Box,
    Bilinear,
    CatmullRom,
    Hamming,
    Lanczos3,
}

pub enum ResizeAlg {
    Convolution(FilterType),
}

pub struct ResizeOptions {
    pub algorithm: ResizeAlg,
    pub cropping: (),
    pub mul_div_alpha: bool,
}

#[derive(Default)]
pub struct Resizer;

impl Resizer {
    pub fn new() -> Self {
        Self
    }

    pub fn resize(
        &mut self,
        from: &Image,
        to: &mut Image,
        _options: Option<&ResizeOptions>,
    ) -> Result<(), Infallible> {
        let size = from.pixel_type.bytes();
        for (index, pixel) in to.bytes.chunks_exact_mut(size).enumerate() {
            let row = index / to.width * from.height / to.height;
            let column = index % to.width * from.width / to.width;
            let start = (row * from.width + column) * size;
            pixel.copy_from_slice(&from.bytes[start..start + size]);
        }
        Ok(())
    }
}
