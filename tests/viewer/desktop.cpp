#include "viewer/desktop.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <fstream>
#include <thread>

#include "maquette/core/file_output.hpp"
#include "maquette/formats/image_codec.hpp"
#include "tools/run_command.hpp"

// Last, because its macros take names such as None and Always.
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace maquette::test {
namespace {

/// Starts a process that cannot outlive this one, with its output in `logs`.
pid_t StartChild(std::vector<std::string> words, const std::filesystem::path& folder, const std::string& logs) {
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    const int output = open((logs + ".out").c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    const int errors = open((logs + ".err").c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    const pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        if (dup2(output, 1) == 1 && dup2(errors, 2) == 2 && chdir(folder.c_str()) == 0) {
            execvp(arguments[0], arguments.data());
        }
        _exit(127);
    }
    close(output);
    close(errors);
    return child;
}

void StopChild(pid_t child, int signal) {
    if (child <= 0) return;
    kill(child, signal);
    waitpid(child, nullptr, 0);
}

/// The nanoseconds that a process's main thread has run or waited to run, and the times that it has been woken.
std::pair<long long, long long> GetActivity(pid_t process) {
    long long running = 0;
    long long waiting = 0;
    long long slices = 0;
    std::ifstream("/proc/" + std::to_string(process) + "/schedstat") >> running >> waiting >> slices;
    return {running + waiting, slices};
}

}  // namespace

bool WaitUntil(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(120);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
    }
    return true;
}

struct Desktop::Connection {
    Display* Server = nullptr;
};

Desktop::Desktop(int width, int height) : connection_(std::make_unique<Connection>()), width_(width), height_(height) {
    // It finds a free display, and writes the number once it is ready.
    const std::string screen = std::to_string(width) + "x" + std::to_string(height) + "x24";
    server_ =
        StartChild({"Xvfb", "-displayfd", "1", "-screen", "0", screen, "-dpi", "96", "-nolisten", "tcp", "-noreset"},
                   logs_.GetPath(), logs_.GetPath() / "server");
    std::string number;
    WaitUntil([&] {
        number = ReadWholeFile(logs_.GetPath() / "server.out");
        if (waitpid(server_, nullptr, WNOHANG) != 0) server_ = 0;
        return number.ends_with('\n') || server_ == 0;
    });
    const std::string name = ":" + number.substr(0, number.find('\n'));
    if (number.ends_with('\n')) connection_->Server = XOpenDisplay(name.c_str());
    if (connection_->Server == nullptr) {
        StopChild(server_, SIGTERM);
        throw std::runtime_error("Xvfb did not start (Debian and Ubuntu: apt install xvfb).");
    }
    // Keeps SDL and the driver away from the desktop that the tests were started in.
    environment_ = {"DISPLAY=" + name, "SDL_VIDEODRIVER=x11",
                    "DBUS_SESSION_BUS_ADDRESS=disabled:", "DBUS_SYSTEM_BUS_ADDRESS=disabled:", "MAQUETTE_VALIDATION=1"};
}

Desktop::~Desktop() {
    StopChild(program_, SIGKILL);
    XCloseDisplay(connection_->Server);
    StopChild(server_, SIGTERM);
}

void Desktop::Start(const std::vector<std::string>& command, const std::filesystem::path& folder) {
    std::vector<std::string> words = {"env", "-u", "WAYLAND_DISPLAY"};
    words.insert(words.end(), environment_.begin(), environment_.end());
    words.insert(words.end(), command.begin(), command.end());
    program_ = StartChild(words, folder, logs_.GetPath() / "program");
    // The screen is black until it has drawn, and by then SDL's short-lived helper windows are gone.
    const auto isLit = [](const Image& screen) {
        return screen.Pixels[screen.Pixels.size() / 2 + 400] != Color::Black;
    };
    if (!Shows(isLit)) throw std::runtime_error("No window appeared: " + GetErrors());
    int place = 0;
    Display* display = connection_->Server;
    XTranslateCoordinates(display, DefaultRootWindow(display), DefaultRootWindow(display), width_ / 2, height_ / 2,
                          &place, &place, &window_);
    Send({"mousemove", std::to_string(width_ / 2), std::to_string(height_ / 2), "windowfocus", "WINDOW"});
}

void Desktop::Send(std::vector<std::string> words) const {
    std::ranges::replace(words, std::string("WINDOW"), std::to_string(window_));
    const CommandResult result = RunProgram("/usr/bin/xdotool", words, {.Environment = environment_});
    if (result.Errors.find("rror") != std::string::npos) throw std::runtime_error("xdotool: " + result.Errors);
}

void Desktop::Drop(const std::filesystem::path& file) const {
    Display* display = connection_->Server;
    const auto atom = [display](const char* name) { return static_cast<long>(XInternAtom(display, name, False)); };
    const Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, static_cast<Atom>(atom("XdndSelection")), source, CurrentTime);
    const auto send = [&](const char* type, long second, long third, long fifth) {
        XEvent event{};
        event.xclient = {.type = ClientMessage,
                         .window = window_,
                         .message_type = static_cast<Atom>(atom(type)),
                         .format = 32,
                         .data = {.l = {static_cast<long>(source), second, third, 0, fifth}}};
        XSendEvent(display, window_, False, NoEventMask, &event);
    };
    send("XdndEnter", 5L << 24, atom("text/uri-list"), 0);
    send("XdndPosition", 0, 100L << 16 | 100, atom("XdndActionCopy"));
    send("XdndDrop", 0, CurrentTime, 0);

    XEvent asked{};
    if (!WaitUntil([&] { return XCheckTypedEvent(display, SelectionRequest, &asked) != 0; })) {
        throw std::runtime_error("The window did not take the drop.");
    }
    const XSelectionRequestEvent& request = asked.xselectionrequest;
    const std::string list = "file://" + file.string() + "\r\n";
    XChangeProperty(display, request.requestor, request.property, request.target, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(list.data()), static_cast<int>(list.size()));
    XEvent answer{};
    answer.xselection = {.type = SelectionNotify,
                         .requestor = request.requestor,
                         .selection = request.selection,
                         .target = request.target,
                         .property = request.property,
                         .time = request.time};
    XSendEvent(display, request.requestor, False, NoEventMask, &answer);
    XSync(display, False);
}

Image Desktop::Capture() const {
    Display* display = connection_->Server;
    XImage* shot = XGetImage(display, DefaultRootWindow(display), 0, 0, static_cast<unsigned>(width_),
                             static_cast<unsigned>(height_), AllPlanes, ZPixmap);
    Image image{width_, height_,
                std::vector<Color>(static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_))};
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(shot->data);
    for (Color& pixel : image.Pixels) {
        pixel.B = *bytes++;
        pixel.G = *bytes++;
        pixel.R = *bytes++;
        pixel.A = 255;
        ++bytes;
    }
    XDestroyImage(shot);
    return image;
}

testing::AssertionResult Desktop::Shows(const std::function<bool(const Image&)>& condition) {
    bool isShown = false;
    WaitUntil([&] {
        Screen = Capture();
        isShown = condition(Screen);
        siginfo_t ended{};
        waitid(P_PID, static_cast<id_t>(program_), &ended, WEXITED | WNOHANG | WNOWAIT);
        return isShown || ended.si_pid != 0;
    });
    if (isShown) return testing::AssertionSuccess();
    const std::string path = std::filesystem::absolute("failed-screen.png");
    WriteFileAtomically(path, EncodePng(Screen));
    return testing::AssertionFailure() << "the screen is in " << path << "; errors: " << GetErrors();
}

testing::AssertionResult Desktop::Rests() {
    return Shows([this](const Image& screen) {
        const auto before = GetActivity(program_);
        std::this_thread::sleep_for(std::chrono::milliseconds(500));
        const auto after = GetActivity(program_);
        // At rest it wakes five times a second. No wake at all means that it is waiting for a slow frame.
        const long long wakes = after.second - before.second;
        const bool isMeasured = before.second != 0;
        return (!isMeasured || (wakes >= 2 && wakes <= 8 && after.first - before.first < 50'000'000)) &&
               Capture().Pixels == screen.Pixels;
    });
}

int Desktop::GetStatus() {
    int status = 0;
    if (!WaitUntil([&] { return waitpid(program_, &status, WNOHANG) != 0; })) return -1;
    program_ = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

std::string Desktop::GetOutput() const { return ReadWholeFile(logs_.GetPath() / "program.out"); }

std::string Desktop::GetErrors() const { return ReadWholeFile(logs_.GetPath() / "program.err"); }

}  // namespace maquette::test

// In a build that joins this folder's files into one, the next would meet them.
#undef None
#undef Always
#undef Bool
#undef Status
