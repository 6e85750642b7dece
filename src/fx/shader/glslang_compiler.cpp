// The only source that knows glslang and SPIRV-Tools.

#include "fx/shader/glslang_compiler.hpp"

#include <fmt/core.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <charconv>
#include <spirv-tools/libspirv.hpp>
#include <spirv-tools/optimizer.hpp>
#include <string_view>

#include "formats/text.hpp"

namespace maquette::fx::shader {
namespace {

/// Goes up when the settings in this file change.
constexpr int SettingsVersion = 2;

struct TargetVersions {
    glslang::EShTargetClientVersion Vulkan;
    glslang::EShTargetLanguageVersion Spirv;
    spv_target_env Tools;
};

/// In Direct3D a discarded pixel goes on serving its neighbours' derivatives. glslang gives `discard` that meaning only
/// from SPIR-V 1.6. Other shaders keep to 1.3, which drivers have had for longer.
TargetVersions ChooseVersions(const std::string& source) {
    if (source.find("discard;") != std::string::npos)
        return {glslang::EShTargetVulkan_1_3, glslang::EShTargetSpv_1_6, SPV_ENV_VULKAN_1_3};
    return {glslang::EShTargetVulkan_1_1, glslang::EShTargetSpv_1_3, SPV_ENV_VULKAN_1_1};
}

/// Takes a number and the colon after it.
bool TakeLogNumber(std::string_view& text, std::uint32_t& number) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    if (error != std::errc() || !text.starts_with(':')) return false;
    text.remove_prefix(1);
    return true;
}

/// The first error, which reads "ERROR: file:line: cause".
Compilation ReadLog(std::string_view log) {
    constexpr std::string_view mark = "ERROR: ";
    if (const std::size_t start = log.find(mark); start != std::string_view::npos)
        log.remove_prefix(start + mark.size());
    log = log.substr(0, log.find('\n'));
    Compilation failure;
    if (Location at; TakeLogNumber(log, at.File) && TakeLogNumber(log, at.Line)) failure.At = at;
    log = formats::TrimEnd(formats::TrimStart(log));
    failure.Error = log.starts_with("'' : ") ? log.substr(5) : log;
    return failure;
}

/// Validates before optimising too, since the optimiser trusts what it is given.
Compilation OptimizeAndValidate(const std::vector<std::uint32_t>& code, spv_target_env environment) {
    Compilation result;
    const auto keepFirstError = [&result](spv_message_level_t level, const char*, const spv_position_t&,
                                          const char* text) {
        const std::string_view message = text;
        if (level <= SPV_MSG_ERROR && result.Error.empty()) result.Error = message.substr(0, message.find('\n'));
    };
    spvtools::SpirvTools validator(environment);
    validator.SetMessageConsumer(keepFirstError);
    spvtools::Optimizer optimizer(environment);
    optimizer.SetMessageConsumer(keepFirstError);
    optimizer.RegisterPass(spvtools::CreateStripDebugInfoPass())
        .RegisterPass(spvtools::CreateDeadBranchElimPass())
        .RegisterPass(spvtools::CreateMergeReturnPass())
        .RegisterPass(spvtools::CreateInlineExhaustivePass())
        .RegisterPass(spvtools::CreateEliminateDeadFunctionsPass())
        .RegisterPass(spvtools::CreatePrivateToLocalPass())
        .RegisterPass(spvtools::CreateScalarReplacementPass())
        .RegisterPass(spvtools::CreateLocalSingleBlockLoadStoreElimPass())
        .RegisterPass(spvtools::CreateLocalMultiStoreElimPass())
        .RegisterPass(spvtools::CreateSimplificationPass())
        .RegisterPass(spvtools::CreateDeadBranchElimPass())
        .RegisterPass(spvtools::CreateAggressiveDCEPass())
        .RegisterPass(spvtools::CreateBlockMergePass());
    spvtools::OptimizerOptions options;
    options.set_run_validator(false);
    if (!validator.Validate(code) || !optimizer.Run(code.data(), code.size(), &result.Code, options) ||
        !validator.Validate(result.Code)) {
        result.Code.clear();
    }
    return result;
}

}  // namespace

Compilation CompileHlsl(const std::string& source, Stage stage) {
    // It is never finalised, because another thread may be compiling when the program ends.
    static const bool started = glslang::InitializeProcess();
    if (!started) return {.Error = "glslang could not start"};

    const EShLanguage language = stage == Stage::Vertex ? EShLangVertex : EShLangFragment;
    const auto rules =
        static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules | EShMsgReadHlsl);  // NOLINT(*EnumCastOutOfRange)
    const TargetVersions versions = ChooseVersions(source);
    const char* text = source.c_str();
    glslang::TShader shader(language);
    shader.setStrings(&text, 1);
    shader.setEntryPoint("main");
    shader.setEnvInput(glslang::EShSourceHlsl, language, glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, versions.Vulkan);
    shader.setEnvTarget(glslang::EShTargetSpv, versions.Spirv);
    if (!shader.parse(GetDefaultResources(), 100, false, rules)) return ReadLog(shader.getInfoLog());
    glslang::TProgram program;
    program.addShader(&shader);
    if (!program.link(rules)) return ReadLog(program.getInfoLog());

    std::vector<std::uint32_t> code;
    glslang::SpvOptions options;
    options.disableOptimizer = true;
    spv::SpvBuildLogger logger;
    glslang::GlslangToSpv(*program.getIntermediate(language), code, &logger, &options);
    if (std::string gaps = logger.getAllMessages(); !gaps.empty()) return {.Error = gaps.substr(0, gaps.find('\n'))};
    return OptimizeAndValidate(code, versions.Tools);
}

std::string DescribeCompiler() {
    const glslang::Version version = glslang::GetVersion();
    return fmt::format("glslang {}.{}.{}{}, {}, settings {}", version.major, version.minor, version.patch,
                       version.flavor, spvSoftwareVersionDetailsString(), SettingsVersion);
}

}  // namespace maquette::fx::shader
