// The directions at a pixel. A frame's columns are the tangent, the bitangent and the normal.

// For vertices without tangents: the ways in which a map's U rises and its V falls.
mat3 DeriveFrame(vec3 normal, uint map) {
    vec2 uv = GetUvSet(map);
    vec3 across = dFdx(worldPosition);
    vec3 down = dFdy(worldPosition);
    vec2 uvAcross = dFdx(uv);
    vec2 uvDown = dFdy(uv);
    float turn = sign(uvAcross.x * uvDown.y - uvAcross.y * uvDown.x);
    vec3 alongU = (across * uvDown.y - down * uvAcross.y) * turn;
    vec3 alongV = (down * uvAcross.x - across * uvDown.x) * turn;
    vec3 tangent = NormalizeOr(alongU - normal * dot(normal, alongU), vec3(0.0));
    vec3 bitangent = cross(normal, tangent);
    return mat3(tangent, dot(bitangent, alongV) > 0.0 ? -bitangent : bitangent, normal);
}

// Of the side that is seen. The tangents are zero where they have no direction.
mat3 GetFrame(vec3 view, uint map) {
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 normal = NormalizeOr(worldNormal, view * side);
    if (!HasTangent) return DeriveFrame(normal, map) * side;
    vec3 tangent = NormalizeOr(worldTangent.xyz - normal * dot(normal, worldTangent.xyz), vec3(0.0));
    return mat3(tangent, cross(normal, tangent) * (worldTangent.w < 0.0 ? -1.0 : 1.0), normal) * side;
}

vec3 GetVertexNormal(vec3 view) { return NormalizeOr(gl_FrontFacing ? worldNormal : -worldNormal, view); }

vec3 ReadNormal(vec3 view, uint map, sampler2D image, float scale) {
    if (!HasMap(map)) return GetVertexNormal(view);
    mat3 frame = GetFrame(view, map);
    vec3 texel = ReadMapOr(map, image, vec4(0.5, 0.5, 1.0, 1.0)).xyz * 2.0 - 1.0;
    return NormalizeOr(frame * vec3(texel.xy * scale, texel.z), frame[2]);
}
