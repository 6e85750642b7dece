// KHR_materials_iridescence: Belcour and Barla, "A Practical Extension to Microfacet Theory for the Modeling of
// Varying Iridescence", 2017, with the approximations of the extension.

// What the eye makes of a fringe, as linear RGB: the Fourier transform of Gaussians that fit the CIE's XYZ curves.
// `path` is the difference between the two ways that light took, in nanometres.
vec3 SeeFringe(float path, vec3 shift) {
    const vec4 Height = vec4(5.4856e-13, 4.4201e-13, 5.2481e-13, 9.7470e-14);  // X has a second lobe.
    const vec4 Centre = vec4(1.6810e6, 1.7953e6, 2.2084e6, 2.2399e6);
    const vec4 Variance = vec4(4.3278e9, 9.3046e9, 6.6121e9, 4.5282e9);
    const vec4 Area = Height * sqrt(2.0 * Pi * Variance) / 1.0685e-7;
    const mat3 FromXyz =
        mat3(3.2404542, -0.9692660, 0.0556434, -1.5371385, 1.8760108, -0.2040259, -0.4985314, 0.0415560, 1.0572252);
    float phase = 2e-9 * Pi * path;
    vec4 lobes = Area * cos(Centre * phase + shift.xyzx) * exp(-Variance * phase * phase);
    return FromXyz * vec3(lobes.x + lobes.w, lobes.yz);
}

// The reflectance of the film in air, over a base that would reflect `headOn` without it.
vec3 GetFilmReflectance(vec3 headOn, float thickness, float cosine) {
    float ior = material.filmIor;
    float innerCosine = sqrt(1.0 - (1.0 - cosine * cosine) / (ior * ior));
    float top = mix(Square((ior - 1.0) / (ior + 1.0)), 1.0, SchlickWeight(cosine));

    vec3 amplitude = sqrt(min(headOn, 0.9999));
    vec3 baseIor = (1.0 + amplitude) / (1.0 - amplitude);
    vec3 contrast = (baseIor - ior) / (baseIor + ior);
    vec3 bottom = mix(contrast * contrast, vec3(1.0), SchlickWeight(innerCosine));
    vec3 shift = Pi + Pi * vec3(lessThan(baseIor, vec3(ior)));

    vec3 roundTrip = clamp(top * bottom, 1e-5, 0.9999);
    vec3 returned = Square(1.0 - top) * bottom / (1.0 - roundTrip);
    vec3 fade = sqrt(roundTrip);
    float path = 2.0 * ior * thickness * innerCosine;
    vec3 fringes = fade * (SeeFringe(path, shift) + fade * SeeFringe(2.0 * path, 2.0 * shift));
    return clamp(top + returned + 2.0 * (returned - (1.0 - top)) * fringes, 0.0, 1.0);
}
