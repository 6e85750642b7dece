// A window and a frame clock, on SDL2. Copy this file into your program, and change it as you like.

#pragma once

#include <SDL.h>
#include <SDL_vulkan.h>

#include <algorithm>
#include <chrono>
#include <maquette/core/exception.hpp>
#include <maquette/graphics/vulkan_surface.hpp>
#include <memory>
#include <string>
#include <utility>
#include <vector>

/// One at a time, on the main thread. It closes when both this and the device have let go of it.
class SdlWindow {
public:
    /// Throws GraphicsException if there is no display or no Vulkan driver.
    SdlWindow(const char* title, int width, int height) {
        if (SDL_Init(SDL_INIT_VIDEO) != 0) FailToOpen();
        SDL_Window* opened = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                              SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
        if (opened == nullptr) FailToOpen();
        window_.reset(opened, [](SDL_Window* each) {
            SDL_DestroyWindow(each);
            SDL_Quit();
        });
    }

    /// For GraphicsDeviceOptions::Surface.
    std::shared_ptr<maquette::WindowSurface> MakeSurface() const {
        unsigned count = 0;
        SDL_Vulkan_GetInstanceExtensions(window_.get(), &count, nullptr);
        std::vector<const char*> names(count);
        SDL_Vulkan_GetInstanceExtensions(window_.get(), &count, names.data());

        auto surface = std::make_shared<maquette::WindowSurface>();
        surface->InstanceExtensions.assign(names.begin(), names.end());
        surface->Create = [window = window_](VkInstance instance) {
            VkSurfaceKHR made = VK_NULL_HANDLE;
            if (!SDL_Vulkan_CreateSurface(window.get(), instance, &made)) {
                throw maquette::GraphicsException(SDL_GetError());
            }
            return made;
        };
        surface->GetSize = [window = window_] {
            maquette::Point size;
            if (!IsMinimised(window.get())) SDL_Vulkan_GetDrawableSize(window.get(), &size.X, &size.Y);
            return size;
        };
        return surface;
    }

    /// Starts a frame, and brings SDL's keyboard and mouse state up to date. False if the user closed the window or
    /// pressed Escape.
    bool NextFrame() {
        // Vertical sync does not slow the frames of a window that is not shown.
        if (IsMinimised(window_.get())) SDL_Delay(15);
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT) return false;
            if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE) return false;
        }
        const Clock::time_point now = Clock::now();
        elapsed_ = now - std::exchange(frameStart_, now);
        return true;
    }

    /// Seconds between the last two frames, but at most 0.1, so that a stall makes nothing jump.
    float GetElapsed() const { return std::min(elapsed_.count(), 0.1F); }

private:
    using Clock = std::chrono::steady_clock;

    [[noreturn]] static void FailToOpen() {
        const std::string cause = SDL_GetError();
        SDL_Quit();
        throw maquette::GraphicsException("No window opened. It needs a display and a Vulkan driver: " + cause);
    }

    static bool IsMinimised(SDL_Window* window) { return (SDL_GetWindowFlags(window) & SDL_WINDOW_MINIMIZED) != 0; }

    std::shared_ptr<SDL_Window> window_;
    Clock::time_point frameStart_ = Clock::now();
    std::chrono::duration<float> elapsed_{};
};
