// The lobes of glTF's materials, without their Fresnel terms. Each includes its visibility term.

float SchlickWeight(float cosine) {
    float x = Saturate(1.0 - cosine);
    return x * x * x * x * x;
}

// A light of no size would leave no highlight at all on a perfect mirror.
float GetAlpha(float roughness) { return max(roughness * roughness, 2e-3); }

// GGX with height-correlated masking: the glTF 2.0 specification, appendix B.
float GetGgx(vec3 normal, vec3 view, vec3 light, float alpha) {
    vec3 halfway = NormalizeOr(light + view, normal);
    float nDotL = Saturate(dot(normal, light));
    float nDotV = GetFacing(normal, view);
    float alpha2 = alpha * alpha;
    // The cross product keeps the precision that 1 - cos^2 loses in a tight highlight.
    vec3 off = cross(normal, halfway);
    float spread = mix(alpha2, 1.0, dot(off, off));
    float masking = nDotL * sqrt(mix(nDotV * nDotV, 1.0, alpha2)) + nDotV * sqrt(mix(nDotL * nDotL, 1.0, alpha2));
    return alpha2 / (2.0 * Pi * spread * spread * masking);
}

// KHR_materials_anisotropy. The vectors are in tangent space, and `alpha` is along its X and Y.
float GetAnisotropicGgx(vec3 view, vec3 light, vec2 alpha) {
    vec3 stretch = vec3(alpha, 1.0);
    vec3 slope = NormalizeOr(light + view, vec3(0.0, 0.0, 1.0)) / stretch;
    float masking = max(light.z, 0.0) * length(view * stretch) + max(view.z, 1e-3) * length(light * stretch);
    return 1.0 / (2.0 * Pi * alpha.x * alpha.y * Square(dot(slope, slope)) * masking);
}

float FitSheenShadowing(float cosine, float alpha) {
    float smoothness = Square(1.0 - alpha);
    vec4 fit = mix(vec4(21.5473, 3.82987, 0.19823, -1.97760), vec4(25.3245, 3.32435, 0.16801, -1.27393), smoothness);
    return fit.x / (1.0 + fit.y * pow(max(cosine, 1e-6), fit.z)) + fit.w * cosine + mix(-4.32054, -4.85967, smoothness);
}

float GetSheenShadowing(float cosine, float alpha) {
    float near = FitSheenShadowing(min(cosine, 1.0 - cosine), alpha);
    return exp(cosine < 0.5 ? near : 2.0 * FitSheenShadowing(0.5, alpha) - near);
}

// KHR_materials_sheen: Conty and Kulla, "Production Friendly Microfacet Sheen BRDF", 2017.
float GetCharlie(vec3 normal, vec3 view, vec3 light, float roughness) {
    float alpha = Square(max(roughness, 0.07));
    float nDotL = GetFacing(normal, light);
    float nDotV = GetFacing(normal, view);
    float sine2 = max(1.0 - Square(dot(normal, NormalizeOr(light + view, normal))), 1e-8);
    float distribution = (2.0 + 1.0 / alpha) * pow(sine2, 0.5 / alpha) / (2.0 * Pi);
    float shadowing = 1.0 + GetSheenShadowing(nDotV, alpha) + GetSheenShadowing(nDotL, alpha);
    return distribution / (4.0 * nDotL * nDotV * shadowing);
}
