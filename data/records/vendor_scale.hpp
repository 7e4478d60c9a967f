#pragma once

namespace ogive::data {

/// The scale on which the real exam is reported, such as 100 to 1,000 with 700 to pass.
struct VendorScale {
  double min = 0.0;
  double max = 100.0;
  double pass = 70.0;  // Stands for the blueprint's pass mark.

  friend bool operator==(const VendorScale&, const VendorScale&) = default;
};

}  // namespace ogive::data
