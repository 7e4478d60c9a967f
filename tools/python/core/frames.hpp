#pragma once

#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include <pybind11/pybind11.h>

#include "ogive/data/tables/frame.hpp"

namespace ogive::python {

/// A title, an array of numbers or of objects, and perhaps labels. With those, the numbers are their positions, and -1
/// is an empty cell. Or, if the labels are bytes, the numbers are the offsets in them of each cell's text and of the
/// end. Arrays come by the buffer protocol, which is the same in every release of NumPy.
using GivenColumn = std::tuple<std::string, pybind11::buffer, std::optional<pybind11::buffer>>;

/// `text_of` gives the text of an object that is not a plain string. The caller holds the GIL.
[[nodiscard]] data::Frame frame_of(std::string name, const std::vector<GivenColumn>& columns,
                                   const pybind11::function& text_of);

}  // namespace ogive::python
