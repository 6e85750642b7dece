#include "command_line.hpp"

int main(int argc, char** argv) { return maquette::command::RunMain(maquette::command::RunCommandLine, argc, argv); }
