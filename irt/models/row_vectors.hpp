// Vector arithmetic on a NodeRow. Highway compiles a *_simd.cpp file once for each instruction set, and picks one when
// the program runs. Each pass needs these in its own namespace, so this header has no guard.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include "ogive/irt/item_model.hpp"

HWY_BEFORE_NAMESPACE();
namespace ogive::irt::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, 8>;  // So that a row is a whole number of runs of four vectors.
using Floats = hn::Vec<Tag>;

// exp(-30) is nothing beside 1, and products of such numbers stay clear of the slow subnormal range.
inline constexpr float kLowestExponent = -30.0F;

HWY_INLINE std::size_t lanes() { return hn::Lanes(Tag()); }
HWY_INLINE Floats all(double value) { return hn::Set(Tag(), static_cast<float>(value)); }
HWY_INLINE Floats load(const NodeRow& row, std::size_t node) { return hn::Load(Tag(), row.at.data() + node); }
HWY_INLINE void store(Floats values, NodeRow& row, std::size_t node) { hn::Store(values, Tag(), row.at.data() + node); }
HWY_INLINE float total(Floats values) { return hn::GetLane(hn::SumOfLanes(Tag(), values)); }
HWY_INLINE Floats bounded_exp(Floats x) { return hn::Exp(Tag(), hn::Max(x, all(kLowestExponent))); }

}  // namespace ogive::irt::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
