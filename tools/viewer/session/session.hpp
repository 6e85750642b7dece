#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "bone_tree.hpp"
#include "command/model_flags.hpp"
#include "live_file.hpp"
#include "maquette/fx/fx_effect.hpp"
#include "orbit_camera.hpp"
#include "platform/process.hpp"
#include "selection.hpp"

namespace maquette::viewer {

struct SessionOptions {
    /// Each may be empty.
    std::string File;
    std::string Environment;
    std::string Effect;
    command::ModelFlags Model;  ///< For File. Files that are opened later take only Strict, Limits and UnitScale.
    bool StartsPaused = false;
    std::string TrialProgram = platform::OwnProgram;
};

/// All that the viewer shows and knows, without its window: the files, the stage, the camera and the selection.
class Session {
public:
    /// Starts to load the options' files.
    Session(const GraphicsDevice& device, SessionOptions options);

    /// A model, an .hdr or an .fx, by its name. It loads in the background, and a failure becomes its LiveFile's error.
    void Open(const std::string& file);
    void CloseEffect();
    void CloseEnvironment();
    /// These load the model again.
    void ChooseScene(int scene);
    void GenerateLevels();
    bool HasGeneratedLevels() const { return flags_.LevelsOfDetail > 0; }

    /// Takes in finished loads and looks for changed files. Returns whether anything happened.
    bool Poll();
    /// Catches up with Look, and moves the camera and the clips on.
    void Update(float seconds);
    /// Whether Update would change the picture with no input.
    bool IsMoving() const;
    bool IsLoading();

    /// Null until a model has loaded.
    Stage* GetStage() { return stage_.get(); }
    /// Of a part's .fx effect or the chosen one, else null.
    const EffectDescription* Describe(const Effect& effect) const;
    std::array<LiveFile*, 3> GetFiles() { return {&ModelFile, &EffectFile, &EnvironmentFile}; }
    /// Changes whenever the picture does for a reason that Look, GetLens and Selected do not show.
    int GetRevision() const;
    /// Counts the models that have loaded.
    int GetLoadCount() const { return loadCount_; }
    /// Whether a file or a name in the options was refused, and has not loaded since.
    bool HasRefusedInput() const;

    // These need a stage.

    Lens GetLens() const;
    /// The selection, or with none everything.
    void FrameSelection();
    void FrameAll();
    /// Leaves the file's camera, from where that stands.
    OrbitCamera& TakeCamera();

    Settings Look;
    Playback Player;
    BoneTree Tree;
    Selection Selected;
    int FileCamera = -1;  ///< -1 for the orbiting one.
    Point PictureSize{1, 1};
    /// What went wrong that is no load's error.
    std::string Problem;
    LiveFile ModelFile;
    LiveFile EffectFile;
    LiveFile EnvironmentFile;

private:
    class RelaySource;

    void OpenModel(const std::string& file, const command::ModelFlags& flags);
    void OpenEffect(const std::string& file);
    void OpenEnvironment(const std::string& file);
    void ShowModel(const std::shared_ptr<LoadedModel>& model, bool isReload);
    void ApplyFlags(const command::ModelFlags& flags);
    bool ShowsTime() const;
    float GetAspectRatio() const;

    GraphicsDevice device_;
    SessionOptions options_;
    command::ModelFlags flags_;  // Of the model that shows.
    std::unique_ptr<Stage> stage_;
    Settings applied_;
    OrbitCamera camera_;
    std::shared_ptr<RelaySource> effectSource_;
    EffectDescription effectDescription_;
    std::array<bool, 3> isAwaited_;  // For each of GetFiles.
    bool hasBadName_ = false;
    bool needsFraming_ = false;
    int revision_ = 0;
    int loadCount_ = 0;
};

}  // namespace maquette::viewer
