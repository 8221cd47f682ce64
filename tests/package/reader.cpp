// Links semielim::io, and with it the libraries that the package must find for it.

#include <sstream>

#include <semielim/io/matrix.hpp>

int main() {
  std::istringstream text("1,2,3\n4,5,6\n");
  auto const A = semielim::io::read_matrix(text, "text");
  return A.rows == 2 && A.columns == 3 && A.entries.size() == 6 ? 0 : 1;
}
