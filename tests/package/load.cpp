// A user of maquette::asset alone: load FOLDER FILE

#include <iostream>
#include <maquette/core/exception.hpp>
#include <maquette/formats/load_model_data.hpp>

int main(int argc, char** argv) try {
    if (argc != 3) return 2;
    const maquette::ModelData model = maquette::LoadModelData(maquette::FolderSource(argv[1]), argv[2]);
    std::cout << "loaded " << model.Parts.size() << " parts\n";
    for (const auto& entry : model.Report) std::cout << entry.Message << '\n';
} catch (const maquette::ContentLoadException& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
