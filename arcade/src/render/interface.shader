// A pass for each kind of piece, so that a panel's pixels never pay for a look at a texture.
// No value is passed on uninterpolated: Safari has to emulate that, at the cost of a copy of each mesh.
(
    name: "Interface",
    resources: [
        (name: "picture", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
    ],
    passes: [
        (
            name: "Plain",
            vertex_shader: r#"
                layout(location = 0) in vec4 placeAndTexel;
                layout(location = 1) in vec4 color;
                out vec4 ink;

                void main() {
                    ink = vec4(color.rgb, 1.0) * color.a;
                    gl_Position = vec4(placeAndTexel.xy, 0.0, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec4 ink;
                out vec4 pixel;

                void main() {
                    pixel = ink;
                }
            "#,
        ),
        (
            name: "Textured",
            vertex_shader: r#"
                layout(location = 0) in vec4 placeAndTexel;
                layout(location = 1) in vec4 color;
                layout(location = 2) in float isGlyph;
                out vec4 ink;
                out vec3 texelAndUse;

                void main() {
                    ink = vec4(color.rgb, 1.0) * color.a;
                    texelAndUse = vec3(placeAndTexel.zw, isGlyph);
                    gl_Position = vec4(placeAndTexel.xy, 0.0, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec4 ink;
                in vec3 texelAndUse;
                out vec4 pixel;

                void main() {
                    vec4 texel = textureLod(picture, texelAndUse.xy, 0.0);
                    pixel = ink * mix(vec4(texel.rgb, 1.0) * texel.a, texel.rrrr, texelAndUse.z);
                }
            "#,
        ),
    ],
)
