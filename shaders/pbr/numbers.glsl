// Small arithmetic that the other files share.

const float Pi = 3.14159265;

float Square(float x) { return x * x; }
float Saturate(float x) { return clamp(x, 0.0, 1.0); }
float Largest(vec3 color) { return max(color.r, max(color.g, color.b)); }
float Mean(vec3 color) { return (color.r + color.g + color.b) / 3.0; }

// A NaN fails every comparison, so these two catch it along with infinity.
vec4 FiniteOr(vec4 value, vec4 fallback) { return all(lessThan(abs(value), vec4(1e30))) ? value : fallback; }

vec3 NormalizeOr(vec3 vector, vec3 fallback) {
    float squared = dot(vector, vector);
    return squared > 1e-30 && squared < 1e38 ? vector * inversesqrt(squared) : fallback;
}
