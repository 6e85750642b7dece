#include "formats/cnb/name_table.hpp"

#include "formats/cnb/container_layout.hpp"

namespace maquette::formats::cnb {

NameTable::NameTable(LoadContext& context, ChunkReader chunk) : context_(&context) {
    const auto count = chunk.Read<std::uint32_t>();
    chunk.CheckRoom(count, sizeof(std::uint32_t));
    context.Spend(count, sizeof(std::string), {"names"});
    names_.resize(count);
    for (std::string& name : names_) name = chunk.ReadString();
    chunk.Finish();
}

std::string NameTable::Copy(std::uint32_t index, const Place& place) const {
    if (index >= names_.size()) {
        context_->Fail("index-out-of-range", place, "it names string {}, but the file has only {}", index,
                       names_.size());
    }
    context_->Spend(names_[index].size(), 1, place);
    return names_[index];
}

std::string NameTable::CopyOptional(std::uint32_t index, const Place& place) const {
    return index == None ? std::string() : Copy(index, place);
}

}  // namespace maquette::formats::cnb
