#include "live_file.hpp"

#include <new>
#include <utility>

#include "command/console.hpp"
#include "command/program.hpp"

namespace maquette::viewer {
namespace {

bool IsReady(const std::future<LiveFile::Commit>& load) {
    return load.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace

LiveFile::~LiveFile() {
    if (load_.valid()) wanted_->Source->Cancel();
}

void LiveFile::Abandon() {
    if (!load_.valid()) return;
    wanted_->Source->Cancel();
    abandoned_.push_back(std::move(load_));
}

void LiveFile::Open(FileRequest request, Loader loader) {
    Abandon();
    error_.clear();
    wanted_ = Entry{std::move(request), std::move(loader)};
    Reload();
}

void LiveFile::Reload() {
    if (!wanted_) return;
    Abandon();
    wanted_->Source = std::make_shared<WatchedSource>(wanted_->Request);
    load_ = std::async(std::launch::async,
                       [load = wanted_->Load, source = wanted_->Source] { return load(source, source->Locate()); });
}

void LiveFile::Close() {
    Abandon();
    wanted_.reset();
    good_.reset();
    error_.clear();
}

void LiveFile::Finish() {
    error_.clear();
    try {
        load_.get()();
        good_ = wanted_;
    } catch (const std::bad_alloc&) {
        error_ = wanted_->Request.File + ": there is not enough memory";
    } catch (const std::exception& error) {
        error_ = command::DescribeFailure(error);
    }
    wanted_->Source->ReleaseContents();
    if (!error_.empty()) command::PrintError(error_);
}

bool LiveFile::Poll() {
    std::erase_if(abandoned_, IsReady);
    if (load_.valid()) {
        if (!IsReady(load_)) return false;
        Finish();
        return true;
    }
    const auto now = std::chrono::steady_clock::now();
    if (!wanted_ || now < nextLook_) return false;
    nextLook_ = now + WatchInterval;
    if (!wanted_->Source->HasChanged()) return false;
    Reload();
    return true;
}

void LiveFile::DismissError() {
    error_.clear();
    if (!load_.valid() && GetWantedFile() != GetFile()) wanted_ = good_;
}

}  // namespace maquette::viewer
