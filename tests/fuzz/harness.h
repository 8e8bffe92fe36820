// What the fuzz targets share. An input is text, and then two bytes that choose the command and its options.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <nlohmann/json.hpp>

#include "oddsmith_internal.h"

namespace fuzz {

/// For a target whose subject is a parser, and not the arithmetic after it.
inline constexpr double kSecondsToRead = 0.03;

class Input {
 public:
  Input(const std::uint8_t* data, std::size_t size)
      : text(data, data + size - std::min<std::size_t>(size, 2)) {
    if (size >= 2) choices_ = data[size - 2] + 256U * data[size - 1];
    static const std::vector<oddsmith::FormatInfo> formats = [] {
      std::vector<oddsmith::FormatInfo> all = oddsmith::formats();
      // Other libraries write these, from what the rest have.
      std::erase_if(all, [](const oddsmith::FormatInfo& info) { return info.is_binary; });
      return all;
    }();
    options.format = formats[choose(static_cast<unsigned>(formats.size()))].format;
    const unsigned arithmetic = choose(4);
    options.exact = arithmetic == 1;
    options.floating = arithmetic == 2;
    options.counts = arithmetic == 3;
    options.limits = {.seconds = 0.1, .mebibytes = 256, .size = 100'000, .nesting = 60};
    options.threads = 1;
  }

  /// Takes a number below `count` from the last two bytes.
  unsigned choose(unsigned count) { return std::exchange(choices_, choices_ / count) % count; }

  /// The call must answer or throw `Error`, in text that is fit for a terminal and is what it claims to be.
  void check(const std::function<oddsmith::Report()>& call) const {
    try {
      const std::string answer = call().text;
      require_plain(answer);
      const bool is_json = options.format == oddsmith::Format::json || options.format.name() == "layout";
      require(!is_json || nlohmann::json::accept(answer), "the JSON is not valid", answer);
    } catch (const oddsmith::Error& error) {
      require_plain(error.what());
      require(!error.diagnostic().cause.empty(), "an error has no cause", error.what());
    }
  }

  /// Runs the text as a program, by one of the commands that take one.
  void check_program() {
    const unsigned command = choose(4);
    options.chart.measure = static_cast<oddsmith::Chart::Measure>(choose(3));
    options.chart.logarithmic = choose(2) == 1;
    if (choose(3) == 2) options.range = {-2, 7};
    check([&] {
      if (command == 2) return oddsmith::roll({{text}}, {.seed = 1, .times = 2}, options);
      return command == 3 ? oddsmith::formula({{text}}, options) : oddsmith::report({{text}}, options);
    });
  }

  std::string text;
  oddsmith::Options options;

 private:
  static void require(bool holds, const char* fault, const std::string& shown) {
    if (holds) return;
    std::cerr << fault << ":\n" << shown.substr(0, 2000) << '\n';
    std::abort();
  }

  static void require_plain(const std::string& shown) {
    const auto is_control = [](unsigned char byte) { return byte < ' ' && byte != '\n'; };
    require(std::ranges::none_of(shown, is_control), "a control character was let through", shown);
  }

  unsigned choices_ = 0;
};

}  // namespace fuzz
