// Preloaded into the command, this makes one of Maquette's own calls go wrong. FAULT names how, and FAULT_AT which one,
// counted from 1. The driver's calls are left alone.
//
//   a signal's number    It is raised before that change to a file or folder.
//   full                 That change fails as on a full disk.
//   shrink, grow         The file's size changes before that read.
//   memory, no-memory    That allocation fails, or it and all that follow do.
//
// When the fault happens, the file that FAULT_MARK names is made.

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <span>
#include <string_view>

namespace {

struct Plan {
    std::string_view Kind;
    long At = 0;
    int Signal = 0;
    std::array<std::array<std::uintptr_t, 2>, 16> OwnCode{};
    std::size_t OwnCodeCount = 0;
};

Plan plan;
std::atomic<long> callCount = 0;

const char* GetSetting(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

int NoteOwnCode(dl_phdr_info* module, std::size_t /*size*/, void* /*data*/) {
    const std::string_view name = module->dlpi_name;
    if (!name.empty() && name.find("/libmaquette_math") == std::string_view::npos &&
        name.find("/libmaquette_asset") == std::string_view::npos &&
        name.find("/libmaquette.") == std::string_view::npos) {
        return 0;
    }
    for (const auto& segment : std::span(module->dlpi_phdr, module->dlpi_phnum)) {
        if (segment.p_type != PT_LOAD || (segment.p_flags & PF_X) == 0) continue;
        const std::uintptr_t start = module->dlpi_addr + segment.p_vaddr;
        plan.OwnCode.at(plan.OwnCodeCount++) = {start, start + segment.p_memsz};
    }
    return 0;
}

bool IsDue(const void* caller) {
    const auto address = reinterpret_cast<std::uintptr_t>(caller);
    bool isOwn = false;
    for (const auto& [start, end] : plan.OwnCode) isOwn = isOwn || (address >= start && address < end);
    if (!isOwn) return false;
    const long count = ++callCount;
    if (count == plan.At) close(creat(GetSetting("FAULT_MARK"), 0600));
    return count == plan.At || (count > plan.At && plan.Kind == "no-memory");
}

/// Whether the change is to fail.
bool SpoilsChange(const void* caller) {
    if ((plan.Signal == 0 && plan.Kind != "full") || !IsDue(caller)) return false;
    if (plan.Signal != 0) std::raise(plan.Signal);
    errno = ENOSPC;
    return plan.Signal == 0;
}

template <class Function>
Function* FindUsual(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name, readability-identifier-naming): the system's names.

/// The command's first act, after which it can report a failure.
extern "C" sighandler_t signal(int number, sighandler_t handler) noexcept {
    if (plan.OwnCodeCount == 0) {
        plan.Kind = GetSetting("FAULT");
        plan.Signal = static_cast<int>(std::strtol(GetSetting("FAULT"), nullptr, 10));
        plan.At = std::strtol(GetSetting("FAULT_AT"), nullptr, 10);
        dl_iterate_phdr(NoteOwnCode, nullptr);
    }
    return FindUsual<sighandler_t(int, sighandler_t)>("signal")(number, handler);
}

extern "C" ssize_t write(int file, const void* bytes, std::size_t size) {
    if (SpoilsChange(__builtin_return_address(0))) return -1;
    return FindUsual<ssize_t(int, const void*, std::size_t)>("write")(file, bytes, size);
}

extern "C" int rename(const char* from, const char* to) noexcept {
    if (SpoilsChange(__builtin_return_address(0))) return -1;
    return FindUsual<int(const char*, const char*)>("rename")(from, to);
}

extern "C" int renameat(int fromFolder, const char* from, int toFolder, const char* to) noexcept {
    if (SpoilsChange(__builtin_return_address(0))) return -1;
    return FindUsual<int(int, const char*, int, const char*)>("renameat")(fromFolder, from, toFolder, to);
}

extern "C" int linkat(int fromFolder, const char* from, int toFolder, const char* to, int flags) noexcept {
    if (SpoilsChange(__builtin_return_address(0))) return -1;
    return FindUsual<int(int, const char*, int, const char*, int)>("linkat")(fromFolder, from, toFolder, to, flags);
}

extern "C" int symlinkat(const char* text, int folder, const char* name) noexcept {
    if (SpoilsChange(__builtin_return_address(0))) return -1;
    return FindUsual<int(const char*, int, const char*)>("symlinkat")(text, folder, name);
}

extern "C" int unlinkat(int folder, const char* name, int flags) noexcept {
    if (plan.Signal != 0) SpoilsChange(__builtin_return_address(0));  // It needs no room.
    return FindUsual<int(int, const char*, int)>("unlinkat")(folder, name, flags);
}

extern "C" ssize_t read(int file, void* bytes, std::size_t size) {
    if ((plan.Kind == "shrink" || plan.Kind == "grow") && IsDue(__builtin_return_address(0))) {
        std::array<char, 32> path{};
        std::snprintf(path.data(), path.size(), "/proc/self/fd/%d", file);
        if (truncate(path.data(), static_cast<off_t>(size) + (plan.Kind == "grow" ? 1 : -1)) < 0) return -1;
    }
    return FindUsual<ssize_t(int, void*, std::size_t)>("read")(file, bytes, size);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name, readability-identifier-naming)

// NOLINTNEXTLINE(misc-new-delete-overloads): the memory is the usual one's.
void* operator new(std::size_t size) {
    if (plan.Kind.ends_with("memory") && IsDue(__builtin_return_address(0))) throw std::bad_alloc();
    static auto* const usual = FindUsual<void*(std::size_t)>("_Znwm");
    return usual(size);
}
