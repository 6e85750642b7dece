// Reading a shadow map, with soft edges.

// The share of a light that reaches `position`: 1 in the open and 0 in full shadow. `normal` is the geometry's own.
float GetVisibility(sampler2D atlas, ShadowMap map, vec3 position, vec3 normal, vec3 toLight) {
    // The filter is six texels wide. Lifting the point off its surface by the filter's reach keeps a sloping surface
    // from shading itself.
    float texel = map.texelSize * max((map.fromWorld * vec4(position, 1.0)).w, 0.0);
    float facing = dot(normal, toLight);
    float lift = texel * (0.5 + 3.5 * sqrt(max(1.0 - facing * facing, 0.0)));
    vec4 place = map.fromWorld * vec4(position + normal * (facing < 0.0 ? -lift : lift), 1.0);
    vec2 uv = place.xy / place.w;
    if (place.w <= 0.0 || any(lessThan(uv, map.tile.xy)) || any(greaterThan(uv, map.tile.zw))) return 1.0;
    float depth = place.z - texel * map.depthScale;

    // A tent of radius three over the comparisons, four texels to a read.
    vec2 size = vec2(textureSize(atlas, 0));
    vec2 grid = uv * size - 0.5;
    vec2 corner = floor(grid);
    float lit = 0.0;
    for (int y = -2; y <= 2; y += 2) {
        for (int x = -2; x <= 2; x += 2) {
            vec2 first = corner + vec2(x, y);
            vec4 open = step(depth, textureGather(atlas, clamp((first + 1.0) / size, map.tile.xy, map.tile.zw)));
            vec2 low = 3.0 - abs(first - grid);
            vec2 high = 3.0 - abs(first + 1.0 - grid);
            lit += dot(open, vec4(low.x * high.y, high.x * high.y, high.x * low.y, low.x * low.y));
        }
    }
    return lit / 81.0;
}
