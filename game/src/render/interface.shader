(
    name: "Interface",
    resources: [
        (name: "picture", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
    ],
    passes: [
        (
            name: "Widgets",
            vertex_shader: r#"
                layout(location = 0) in vec4 placeAndTexel;
                layout(location = 1) in vec4 color;
                layout(location = 2) in vec4 isGlyphOrPicture;
                out vec4 ink;
                out vec4 texelAndUse;

                void main() {
                    ink = vec4(color.rgb, 1.0) * color.a;
                    texelAndUse = vec4(placeAndTexel.zw, isGlyphOrPicture.xy);
                    gl_Position = vec4(placeAndTexel.xy, 0.0, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec4 ink;
                in vec4 texelAndUse;
                out vec4 pixel;

                void main() {
                    pixel = ink;
                    if (texelAndUse.z + texelAndUse.w > 0.5) {
                        vec4 texel = textureLod(picture, texelAndUse.xy, 0.0);
                        pixel *= mix(vec4(texel.rgb, 1.0) * texel.a, texel.rrrr, texelAndUse.z);
                    }
                }
            "#,
        ),
    ],
)
