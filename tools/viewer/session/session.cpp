#include "session.hpp"

#include <algorithm>
#include <utility>

#include "command/console.hpp"
#include "file_kinds.hpp"
#include "maquette/formats/load_environment.hpp"

namespace maquette::viewer {

/// An effect reloads from the source that it was made with. This one stands for the files of the latest load.
class Session::RelaySource final : public FileSource {
public:
    bool Exists(std::string_view name) const override { return Target->Exists(name); }
    Bytes Read(std::string_view name, const Limits& limits) const override { return Target->Read(name, limits); }
    std::vector<std::string> List(std::string_view folder) const override { return Target->List(folder); }
    std::string Describe(std::string_view name) const override { return Target->Describe(name); }

    std::shared_ptr<const FileSource> Target;
};

Session::Session(const GraphicsDevice& device, SessionOptions options)
    : device_(device),
      options_(std::move(options)),
      isAwaited_{!options_.File.empty(), !options_.Effect.empty(), !options_.Environment.empty()} {
    if (!options_.File.empty()) OpenModel(options_.File, options_.Model);
    if (!options_.Effect.empty()) OpenEffect(options_.Effect);
    if (!options_.Environment.empty()) OpenEnvironment(options_.Environment);
}

void Session::Open(const std::string& file) {
    switch (GetFileKind(file)) {
        case FileKind::Effect: return OpenEffect(file);
        case FileKind::Environment: return OpenEnvironment(file);
        default:
            return OpenModel(file, {.Load = options_.Model.Load.WithoutRoot(), .UnitScale = options_.Model.UnitScale});
    }
}

void Session::OpenModel(const std::string& file, const command::ModelFlags& flags) {
    const auto load = [this, device = device_, file, flags](const auto& source, const std::string& name) {
        const auto model = std::make_shared<LoadedModel>(device, source, name, command::GetLoadOptions(flags));
        return [this, model, file, flags] {
            const bool isReload = file == ModelFile.GetFile() && flags.Scene == flags_.Scene;
            const bool isFirst = file != ModelFile.GetFile();
            ShowModel(model, isReload);
            flags_ = flags;
            isAwaited_[0] = false;
            if (isFirst) ApplyFlags(flags);
            needsFraming_ = needsFraming_ || !isReload;
        };
    };
    ModelFile.Open({file, flags.Load.Root, options_.TrialProgram}, load);
}

void Session::ShowModel(const std::shared_ptr<LoadedModel>& model, bool isReload) {
    const ModelData& data = model->Data;
    Settings look = Look;
    Playback player = isReload ? Player : Playback();
    if (!isReload) look.Instances = 1;
    if (!isReload || std::cmp_greater_equal(look.Variant, data.Variants.size())) look.Variant = -1;
    if (look.Level >= model->LevelCount) look.Level = -1;
    player.SetAnimations(model->Model.GetAnimations());
    auto stage = std::make_unique<Stage>(device_, model);
    stage->Apply(look, player);

    const Skeleton& skeleton = model->Model.GetAnimations()->GetSkeleton();
    const auto hasSameBones = [&](const Skeleton& old) {
        return std::ranges::equal(old.GetParents(), skeleton.GetParents()) &&
               std::ranges::equal(old.GetBoneNames(), skeleton.GetBoneNames());
    };
    if (isReload && hasSameBones(stage_->GetModel().Model.GetAnimations()->GetSkeleton())) {
        Selected = {Selected.Copy, Selected.Bone};
    } else {
        Tree = BoneTree(skeleton.GetParents(), skeleton.GetBoneNames());
        Selected = {};
    }
    if (!isReload || std::cmp_greater_equal(FileCamera, data.Cameras.size())) FileCamera = -1;
    revision_ = GetRevision() + 1;
    ++loadCount_;
    Look = applied_ = look;
    Player = std::move(player);
    if (!isReload || model->RestBounds != stage_->GetModel().RestBounds) {
        camera_.SetSubject(stage->Spread(model->RestBounds));
    }
    stage_ = std::move(stage);
    Problem.clear();
}

void Session::ApplyFlags(const command::ModelFlags& flags) {
    const ModelData& data = stage_->GetModel().Data;
    try {
        Look.Variant = command::ResolveChoice(data, "variant", data.Variants, flags.Variant).value_or(-1);
        if (const std::optional<int> clip = command::ResolveChoice(data, "clip", data.Clips, flags.Clip)) {
            Player.Hold(*clip, flags.Time);
            if (!options_.StartsPaused) Player.Toggle();
        }
    } catch (const KeyNotFoundException& error) {
        Problem = error.what();
        command::PrintError(Problem);
        hasBadName_ = true;
    }
}

void Session::OpenEffect(const std::string& file) {
    const EffectOptions options{.Strict = options_.Model.Load.Strict, .Limits = options_.Model.Load.Limits};
    const auto load = [this, file, options](const auto& source, const std::string& name) {
        source->SetProgress("Compiling", 0.3F);
        // This fills the shader cache, which leaves the drawing thread little to do.
        return [this, file, options, source, name, description = DescribeEffect(*source, name, options)] {
            if (Look.Effect && file == EffectFile.GetFile()) {
                effectSource_->Target = source;
                FxEffect(Look.Effect).Reload();
            } else {
                const auto relay = std::make_shared<RelaySource>();
                relay->Target = source;
                Look.Effect = FxEffect(device_, relay, name, options);
                effectSource_ = relay;
            }
            effectDescription_ = description;
            isAwaited_[1] = false;
            Problem.clear();
            ++revision_;
        };
    };
    EffectFile.Open({file, "", options_.TrialProgram, true}, load);
}

void Session::OpenEnvironment(const std::string& file) {
    const EnvironmentOptions options{.Limits = options_.Model.Load.Limits};
    const auto load = [this, device = device_, file, options](const auto& source, const std::string& name) {
        source->SetProgress("Filtering", 0.3F);
        return [this, file, environment = Environment(device, LoadEnvironment(*source, name, options))] {
            Look.Environment = environment;
            isAwaited_[2] = false;
            if (file == EnvironmentFile.GetFile()) return;
            // The light that casts shadows is no part of the panorama.
            Look.Shadows = false;
            Look.ShowsEnvironment = true;
        };
    };
    EnvironmentFile.Open({file, "", options_.TrialProgram}, load);
}

void Session::CloseEffect() {
    EffectFile.Close();
    Look.Effect = {};
    Problem.clear();
}

void Session::CloseEnvironment() {
    EnvironmentFile.Close();
    Look.Environment = {};
    Look.ShowsEnvironment = false;
}

void Session::ChooseScene(int scene) {
    command::ModelFlags flags = flags_;
    const std::vector<std::string>& names = stage_->GetModel().Data.SceneNames;
    const std::string& name = names[static_cast<std::size_t>(scene)];
    flags.Scene = !name.empty() && std::ranges::count(names, name) == 1 ? name : std::to_string(scene);
    OpenModel(ModelFile.GetFile(), flags);
}

void Session::GenerateLevels() {
    command::ModelFlags flags = flags_;
    flags.LevelsOfDetail = 4;
    OpenModel(ModelFile.GetFile(), flags);
}

bool Session::Poll() {
    bool hasNews = false;
    for (LiveFile* file : GetFiles()) hasNews = file->Poll() || hasNews;
    return hasNews;
}

bool Session::IsLoading() {
    return std::ranges::any_of(GetFiles(), [](const LiveFile* file) { return file->GetProgress() != nullptr; });
}

void Session::Update(float seconds) {
    if (!stage_) return;
    try {
        stage_->Apply(Look, Player);
    } catch (const Exception& error) {
        Problem = error.what();
        Look = applied_;
    }
    if (std::exchange(applied_, Look).Instances != Look.Instances) {
        if (Selected.Copy >= stage_->GetCopies().size()) Selected = {};
        camera_.SetSubject(stage_->Spread(stage_->GetModel().RestBounds));
        if (FileCamera < 0) FrameAll();
    }
    // Not as it loads, because the panels that it brings take room from the picture.
    if (std::exchange(needsFraming_, false)) {
        camera_.TurnTo(OrbitCamera::HomeYaw, OrbitCamera::HomePitch);
        FrameAll();
        camera_.Arrive();
    }
    camera_.Update(seconds);
    if (Player.IsPlaying() || ShowsTime()) {
        stage_->GetScene().Update(seconds);
        ++revision_;
    }
}

bool Session::ShowsTime() const {
    const auto readsTime = [](const EffectDescription& description) {
        return std::ranges::any_of(description.Parameters, [](const EffectDescription::Parameter& parameter) {
            return parameter.IsUsed && parameter.Automatic == "Time";
        });
    };
    if (Player.IsPaused()) return false;
    if (Look.Effect) return readsTime(effectDescription_);
    return std::ranges::any_of(stage_->GetModel().Effects, [&](const auto& own) { return readsTime(own.second); });
}

bool Session::IsMoving() const { return stage_ && (camera_.IsMoving() || Player.IsPlaying() || ShowsTime()); }

const EffectDescription* Session::Describe(const Effect& effect) const {
    const std::optional<FxEffect> fx = effect.As<FxEffect>();
    if (!fx) return nullptr;
    if (effect == Look.Effect) return &effectDescription_;
    const auto found = stage_->GetModel().Effects.find(fx->GetFileName());
    return found == stage_->GetModel().Effects.end() ? nullptr : &found->second;
}

int Session::GetRevision() const { return revision_ + Player.GetRevision() + (stage_ ? stage_->GetRevision() : 0); }

bool Session::HasRefusedInput() const {
    return hasBadName_ || (isAwaited_[0] && ModelFile.GetProgress() == nullptr) ||
           (isAwaited_[1] && EffectFile.GetProgress() == nullptr) ||
           (isAwaited_[2] && EnvironmentFile.GetProgress() == nullptr);
}

float Session::GetAspectRatio() const { return static_cast<float>(PictureSize.X) / static_cast<float>(PictureSize.Y); }

Lens Session::GetLens() const {
    const Viewport viewport{0, 0, PictureSize.X, PictureSize.Y};
    if (FileCamera < 0) return {camera_.GetView(), camera_.GetProjection(GetAspectRatio()), viewport};
    const PosedCamera camera = stage_->GetCopies().front().GetCamera(FileCamera);
    return {camera.GetView(), camera.Data.GetProjection(GetAspectRatio()), viewport};
}

OrbitCamera& Session::TakeCamera() {
    if (FileCamera >= 0) camera_.Adopt(GetLens().View);
    FileCamera = -1;
    return camera_;
}

void Session::FrameAll() {
    const LoadedModel& model = stage_->GetModel();
    BoundingBox one = model.RestBounds;
    if (const int clip = Player.GetClip(); clip >= 0) {
        one = model.Measure(clip, Player.GetTime());
        // A clip that plays is framed whole.
        for (int quarter = 0; !Player.IsPaused() && quarter <= 4; ++quarter) {
            one = BoundingBox::CreateMerged(
                one, model.Measure(clip, Player.GetDuration() * static_cast<float>(quarter) / 4));
        }
    }
    if (!((one.Max - one.Min).Length() + one.Min.Length() < 1e15F)) one = model.RestBounds;
    camera_.SetSubject(stage_->Spread(BoundingBox::CreateMerged(one, model.RestBounds)));
    TakeCamera().Frame(stage_->Spread(one), GetAspectRatio());
}

void Session::FrameSelection() {
    if (Selected.Bone < 0) return FrameAll();
    const BoundingBox box = MeasureSelection(*stage_, Tree, Selected);
    if ((box.Max - box.Min).Length() + box.Min.Length() < 1e15F) TakeCamera().Frame(box, GetAspectRatio());
}

}  // namespace maquette::viewer
