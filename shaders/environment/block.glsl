// An environment's constants. src/effects/environment_state.hpp is the other side.

struct EnvironmentBlock {
    float scale;
    float lastSpecularLevel;
    float lastSheenLevel;
    float padding;
};
