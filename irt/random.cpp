#include "ogive/irt/random.hpp"

#include <boost/random/beta_distribution.hpp>
#include <boost/random/normal_distribution.hpp>

namespace ogive::irt {

double Random::normal(double mean, double sd) {
  return mean + sd * boost::random::normal_distribution<double>()(*this);
}

double Random::beta(double alpha, double beta) { return boost::random::beta_distribution<double>(alpha, beta)(*this); }

}  // namespace ogive::irt
