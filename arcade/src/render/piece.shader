// Lights and fog are worked out for each vertex: software renderers pay dearly for each pixel.
(
    name: "Piece",
    resources: [
        (
            name: "scene",
            kind: PropertyGroup([
                (name: "viewProjection", kind: Matrix4()),
                (name: "eye", kind: Vector3()),
                (name: "fogColor", kind: Vector4()),
                // Where fog starts, and how much each unit adds.
                (name: "fog", kind: Vector2()),
                (name: "lightCount", kind: Int()),
                (name: "ambient", kind: Vector4()),
                // w is the sharpness.
                (name: "rim", kind: Vector4()),
                (name: "lightPlaces", kind: Vector4Array(value: [], max_len: 8)),
                (name: "lightAxes", kind: Vector4Array(value: [], max_len: 8)),
                (name: "lightColors", kind: Vector4Array(value: [], max_len: 8)),
            ]),
            binding: 0,
        ),
        // For each copy: its colour; its emission and how lit it is; its texels; and three rows of a
        // transform. A skinned piece is alone, and has three rows for each bone.
        (
            name: "palette",
            kind: PropertyGroup([(name: "rows", kind: Vector4Array(value: [], max_len: 768))]),
            binding: 1,
        ),
        // The cutoff; whether the picture is a mask; whether it adds light; whether it has two sides.
        (name: "look", kind: PropertyGroup([(name: "switches", kind: Vector4())]), binding: 2),
        (name: "picture", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (name: "glowPicture", kind: Texture(kind: Sampler2D, fallback: White), binding: 1),
    ],
    passes: [
        (
            name: "Piece",
            vertex_shader: r#"
                // OPTIONS
                layout(location = 0) in vec3 ownPosition;
                layout(location = 1) in vec3 ownNormal;
                layout(location = 2) in vec2 ownTexel;
                layout(location = 3) in vec4 ownColor;
                layout(location = 4) in vec4 bones;
                layout(location = 5) in vec4 weights;
                layout(location = 6) in float copy;
                centroid out vec4 shade;
                #if TEXTURED
                    out vec2 texel;
                    centroid out vec3 added;
                #endif
                #if EMITS
                    centroid out vec3 emitted;
                #endif

                mat3x4 placing(int row) {
                    return mat3x4(palette.rows[row], palette.rows[row + 1], palette.rows[row + 2]);
                }

                vec3 lightAt(vec3 position, vec3 normal) {
                    vec3 light = scene.ambient.rgb;
                    for (int i = 0; i < scene.lightCount; ++i) {
                        vec4 place = scene.lightPlaces[i];
                        vec4 axis = scene.lightAxes[i];
                        vec3 toLight = axis.xyz;
                        float reach = 1.0;
                        if (place.w > 0.0) {
                            vec3 offset = place.xyz - position;
                            float away = max(length(offset), 0.001);
                            toLight = offset / away;
                            reach = 1.0 - smoothstep(0.0, place.w, away);
                            reach *= smoothstep(axis.w - 0.03, axis.w + 0.01, dot(toLight, axis.xyz));
                        }
                        // Light wraps a little past the edge, so that low-poly shapes look soft.
                        light += scene.lightColors[i].rgb * reach * max(dot(normal, toLight) * 0.75 + 0.25, 0.0);
                    }
                    return light;
                }

                void main() {
                    #if SKINNED
                        int first = 0;
                        ivec4 rows = ivec4(bones * 255.0 + 0.5) * 3 + 3;
                        mat3x4 placed = placing(rows.x) * weights.x + placing(rows.y) * weights.y
                            + placing(rows.z) * weights.z + placing(rows.w) * weights.w;
                    #else
                        int first = int(copy) * 6;
                        mat3x4 placed = placing(first + 3);
                    #endif
                    vec3 position = vec4(ownPosition, 1.0) * placed;
                    vec3 a = placed[0].xyz, b = placed[1].xyz, c = placed[2].xyz;
                    vec3 normal = ownNormal * mat3(cross(b, c), cross(c, a), cross(a, b));
                    normal *= sign(dot(a, cross(b, c))) * inversesqrt(max(dot(normal, normal), 1e-36));
                    vec3 toEye = scene.eye - position;
                    float facing = dot(normal, normalize(toEye));
                    float side = facing < 0.0 && look.switches.w > 0.5 ? -1.0 : 1.0;

                    vec4 color = palette.rows[first] * ownColor;
                    vec4 glow = palette.rows[first + 1];
                    vec3 lit = color.rgb * mix(vec3(1.0), lightAt(position, normal * side), glow.w);
                    vec3 rim = scene.rim.rgb * glow.w * pow(clamp(1.0 - facing * side, 0.001, 1.0), scene.rim.w);
                    float fog = clamp((length(toEye) - scene.fog.x) * scene.fog.y, 0.0, 1.0);
                    #if BLENDED
                        color.a *= 1.0 - fog;
                        fog = 0.0;
                    #endif
                    #if EMITS
                        emitted = glow.rgb * (1.0 - fog);
                        glow = vec4(0.0);
                    #endif
                    #if TEXTURED
                        texel = palette.rows[first + 2].xy + ownTexel * palette.rows[first + 2].zw;
                        shade = vec4(lit * (1.0 - fog), color.a);
                        added = mix(rim + glow.rgb, scene.fogColor.rgb, fog);
                    #else
                        shade = vec4(mix(min(lit + rim + glow.rgb, 1.0), scene.fogColor.rgb, fog), color.a);
                    #endif
                    gl_Position = scene.viewProjection * vec4(position, 1.0);
                }
            "#,
            fragment_shader: r#"
                // OPTIONS
                centroid in vec4 shade;
                #if TEXTURED
                    in vec2 texel;
                    centroid in vec3 added;
                #endif
                #if EMITS
                    centroid in vec3 emitted;
                #endif
                out vec4 pixel;

                void main() {
                    vec4 color = shade;
                    #if TEXTURED
                        vec4 painted = texture(picture, texel);
                        #if BLENDED
                            painted = mix(painted, vec4(vec3(1.0), painted.r), look.switches.y);
                        #endif
                        color = color * painted + vec4(added, 0.0);
                    #endif
                    #if EMITS
                        color.rgb += emitted * texture(glowPicture, texel).rgb;
                    #endif
                    #if CUT_OUT
                        if (color.a < look.switches.x) discard;
                    #endif
                    #if BLENDED
                        // With alpha multiplied in, one blend mode both covers and adds.
                        pixel = vec4(min(color.rgb, 1.0), 1.0 - look.switches.z) * color.a;
                    #else
                        pixel = vec4(color.rgb, 1.0);
                    #endif
                }
            "#,
        ),
    ],
)
