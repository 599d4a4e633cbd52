#pragma once

namespace pliant {

/// From now on, SIGINT, SIGTERM or SIGHUP only makes interrupted() true. A second SIGINT ends the program.
void catch_interrupts();

bool interrupted();

}  // namespace pliant
