#include <oddsmith/oddsmith.h>

#include <iostream>

int main() {
  oddsmith::Options options;
  options.exact = true;
  options.limits.seconds = 5;
  try {
    std::cout << oddsmith::report({{"P(d6! - d6! == 0)"}}, options).text;
  } catch (const oddsmith::Error& error) {
    std::cerr << error.what();
    return 1;
  }
}
