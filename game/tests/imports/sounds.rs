//! Compressed sounds come in at their exact length. Each is written here in the least that its
//! format allows.

use fyrox_sound::buffer::SoundBuffer;

use super::*;

fn samples(file: File) -> Vec<f32> {
    let files = [file];
    let sound = load(&files)
        .unwrap()
        .get::<SoundBuffer>(&path_of_first(&files))
        .unwrap();
    sound.data_ref().samples().to_vec()
}

/// The checksum of Ogg and of FLAC, which differ only in its width and polynomial.
fn checksum(bytes: &[u8], width: u32, polynomial: u64) -> u64 {
    let mut sum = 0;
    for byte in bytes {
        sum ^= u64::from(*byte) << (width - 8);
        for _ in 0..8 {
            sum <<= 1;
            if sum >> width != 0 {
                sum ^= polynomial | 1 << width;
            }
        }
    }
    sum
}

/// Packs values of so many bits each, the lowest bit first.
fn pack(fields: &[(u32, usize)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut place = 0;
    for (value, width) in fields {
        for bit in 0..*width {
            bytes.resize(place / 8 + 1, 0);
            bytes[place / 8] |= ((value >> bit & 1) as u8) << (place % 8);
            place += 1;
        }
    }
    bytes
}

/// `frames` is how much sound the stream has up to the end of this page.
fn ogg_page(number: u32, flags: u8, frames: u64, packets: &[Vec<u8>]) -> Vec<u8> {
    let mut page = [&b"OggS\0"[..], &[flags], &frames.to_le_bytes()].concat();
    page.extend([1, number, 0].map(u32::to_le_bytes).concat());
    page.push(packets.len() as u8);
    page.extend(packets.iter().map(|packet| packet.len() as u8));
    page.extend(packets.concat());
    let sum = checksum(&page, 32, 0x04c1_1db7) as u32;
    page[22..26].copy_from_slice(&sum.to_le_bytes());
    page
}

/// The two pages of headers of a mono Vorbis stream whose packets each add 128 frames.
fn vorbis_headers() -> Vec<u8> {
    let format = [
        (0, 32),
        (1, 8),
        (44_100, 32),
        (0, 32),
        (0, 32),
        (0, 32),
        (0x88, 8),
        (1, 8),
    ];
    let no_comments = [(0, 32), (0, 32), (1, 8)];
    let codebook = [
        (0, 8),
        (0x56_4342, 24),
        (1, 16),
        (2, 24),
        (0, 2),
        (0, 10),
        (0, 4),
    ];
    let transform = [(0, 6), (0, 16)];
    let floor = [(0, 6), (1, 16), (0, 5), (0, 2), (7, 4)];
    let residue = [
        (0, 6),
        (0, 16),
        (0, 24),
        (0, 24),
        (0, 24),
        (0, 6),
        (0, 8),
        (0, 4),
    ];
    let mapping = [(0, 6), (0, 16), (0, 4), (0, 24)];
    let mode = [(0, 6), (0, 1), (0, 32), (0, 8), (1, 1)];
    let setup = [&codebook[..], &transform, &floor, &residue, &mapping, &mode].concat();
    let header = |kind: u8, fields| [&[kind][..], b"vorbis", &pack(fields)].concat();
    [
        ogg_page(0, 2, 0, &[header(1, &format[..])]),
        ogg_page(1, 0, 0, &[header(3, &no_comments), header(5, &setup)]),
    ]
    .concat()
}

#[test]
fn an_ogg_file_has_no_padding_at_its_end() {
    let headers = vorbis_headers();
    let silence = |packets| vec![vec![0]; packets];
    let on_two_pages = [
        ogg_page(2, 0, 512, &silence(5)),
        ogg_page(3, 4, 1000, &silence(4)),
    ];
    let on_one_page = ogg_page(2, 4, 1000, &silence(9));
    for pages in [on_two_pages.concat(), on_one_page] {
        assert_eq!(
            samples(("a.ogg", [headers.clone(), pages].concat())).len(),
            1000
        );
    }
}

/// A file of 192 frames, whatever its header states.
fn flac(stated_frames: u64) -> File {
    let block_sizes = [0, 192, 0, 192, 0, 0, 0, 0, 0, 0];
    // 44,100 Hz, and one channel of sixteen bits.
    let format = (44_100_u64 << 44 | 15 << 36 | stated_frames).to_be_bytes();
    let mut frame = vec![0xff, 0xf8, 0x19, 0x08, 0];
    frame.push(checksum(&frame, 8, 7) as u8);
    // Every sample is half of full level.
    frame.extend([0, 0x40, 0]);
    frame.extend((checksum(&frame, 16, 0x8005) as u16).to_be_bytes());
    let file = [
        &b"fLaC\x80\0\0\x22"[..],
        &block_sizes,
        &format,
        &[0; 16],
        &frame,
    ]
    .concat();
    ("a.flac", file)
}

#[test]
fn a_flac_file_plays() {
    assert_eq!(samples(flac(192)), [0.5; 192]);
}

#[test]
fn an_mp3_file_plays() {
    // 1,152 frames of mono silence, at 128 kilobits a second.
    let mut frame = vec![0xff, 0xfb, 0x90, 0xc0];
    frame.resize(417, 0);
    assert_eq!(samples(("a.mp3", frame.repeat(4))), [0.0; 4 * 1152]);
}

#[test]
fn an_ogg_file_of_several_sounds_is_refused() {
    let one_sound = [vorbis_headers(), ogg_page(2, 4, 1000, &vec![vec![0]; 9])];
    let file = ("a.ogg", one_sound.concat().repeat(2));
    assert_refused(&[file], "it holds several sounds");
}

#[test]
fn a_flac_file_that_is_cut_short_is_refused() {
    assert_refused(&[flac(2 * 192)], "some of the sound is missing");
}

#[test]
fn a_sample_that_is_no_number_is_refused() {
    let mut wav = assets::wav();
    // The format's code for floats, their bytes in a frame, and their bits.
    wav[20] = 3;
    wav[32] = 4;
    wav[34] = 32;
    wav[44..48].copy_from_slice(&f32::NAN.to_le_bytes());
    assert_refused(&[("a.wav", wav)], "infinite, or no number");
}
