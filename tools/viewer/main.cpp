#include "command/program.hpp"
#include "command_line.hpp"

int main(int argc, char** argv) { return maquette::command::RunMain(maquette::viewer::RunCommandLine, argc, argv); }
