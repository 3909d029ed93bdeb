// The whole library, as C++.
// NOLINTBEGIN(bugprone-suspicious-include)
#include <scan.cu>
#include <select.cu>
#include <setup.cu>
// NOLINTEND(bugprone-suspicious-include)
