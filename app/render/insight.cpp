#include "app/render/insight.hpp"

namespace pliant {

Insight inspect(const Simulation& /*simulation*/, const Look& /*look*/) { return {}; }

}  // namespace pliant
