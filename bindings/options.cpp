#include "given.h"
#include "oddsmith_internal.h"

namespace oddsmith::bridge {
namespace {

void take_limit(const Given& given, Limits& limits) {
  if (given.name == "seconds") {
    if (!given.value.is_number()) given.must_be("a number");
    limits.seconds = given.value.get<double>();
  } else if (given.name == "mebibytes") {
    limits.mebibytes = given.whole<std::size_t>(1, 100'000'000);
  } else if (given.name == "size") {
    limits.size = given.whole<std::size_t>(1, 2'000'000'000);
  } else if (given.name == "nesting") {
    limits.nesting = given.whole(1, 100'000);
  } else {
    given.unknown();
  }
}

void take_chart(const Given& given, Chart& chart) {
  if (given.name == "kind") {
    chart.kind = given.one_of<Chart::Kind>({"bars", "lines"});
  } else if (given.name == "measure") {
    chart.measure = given.one_of<Chart::Measure>({"exactly", "at-least", "at-most"});
  } else if (given.name == "logarithmic") {
    chart.logarithmic = given.truth();
  } else if (given.name == "black_and_white" || given.name == "blackAndWhite") {
    chart.black_and_white = given.truth();
  } else if (given.name == "size") {
    chart.size = given.text();
  } else if (given.name == "x_label" || given.name == "xLabel") {
    chart.x_label = given.text();
  } else if (given.name == "y_label" || given.name == "yLabel") {
    chart.y_label = given.text();
  } else {
    given.unknown();
  }
}

void take_range(const Given& given, Options& options) {
  if (!given.value.is_array() || given.value.size() != 2) given.must_be("a first and a last outcome");
  const auto end = [&](std::size_t i) {
    return Given{given.name, given.value[i]}.whole(-std::numeric_limits<std::int64_t>::max());
  };
  options.range = {end(0), end(1)};
}

void take_format(const Given& given, Options& options) {
  const std::vector<FormatInfo> all = formats();
  Names names;
  for (const FormatInfo& info : all) {
    if (info.is_listed || given.value == info.format.name()) names.push_back(info.format.name());
  }
  options.format = Format::named(names[given.one_of<std::size_t>(names)]).value();
}

void take_summary(const Given& given, Options& options) {
  options.summary.reset();
  if (given.value.is_boolean() && !given.truth()) return;
  Summary& summary = options.summary.emplace();
  if (given.value.is_boolean()) return;
  given.each([&](const Given& part) {
    const auto numbers = [&] {
      if (!part.value.is_array()) part.must_be("a list");
      std::vector<std::string> texts;
      for (const json& number : part.value)
        texts.push_back(number.is_string() ? number.get<std::string>() : number.dump());
      return texts;
    };
    if (part.name == "quantiles") {
      summary.quantiles = numbers();
    } else if (part.name == "at_least" || part.name == "atLeast") {
      summary.at_least = numbers();
    } else if (part.name == "sort") {
      summary.sort = part.text();
    } else {
      part.unknown();
    }
  });
}

void take_imports(const Given& given, Options& options) {
  std::map<std::string, std::string> texts;
  given.each([&](const Given& file) { texts[file.name] = file.text(); });
  options.import = [texts = std::move(texts)](const std::string& path) {
    return texts.contains(path) ? std::optional(Source{.text = texts.at(path)}) : std::nullopt;
  };
}

void take_option(const Given& given, Options& options) {
  using G = const Given&;
  // clang-format off
  static const std::map<std::string, void (*)(G, Options&)> takers{
      {"chart", [](G g, Options& o) { g.each([&](G part) { take_chart(part, o.chart); }); }},
      {"counts", [](G g, Options& o) { o.counts = g.truth(); }},
      {"dialect", [](G g, Options& o) { o.dialect = g.one_of<Dialect>({"default", "roll20", "foundry", "avrae"}); }},
      {"digits", [](G g, Options& o) { o.digits = g.whole(0, 1000); }},
      {"exact", [](G g, Options& o) { o.exact = g.truth(); }},
      {"floating", [](G g, Options& o) { o.floating = g.truth(); }},
      {"format", take_format},
      {"imports", take_imports},
      {"language", [](G g, Options& o) { o.language = g.one_of<Language>({"dice", "anydice"}); }},
      {"limits", [](G g, Options& o) { g.each([&](G part) { take_limit(part, o.limits); }); }},
      {"names", [](G g, Options& o) { o.names = g.texts(); }},
      {"range", take_range},
      {"summary", take_summary},
      {"threads", [](G g, Options& o) { o.threads = g.whole(1U, 1024U); }},
      {"title", [](G g, Options& o) { o.title = g.text(); }},
      {"truncate", [](G g, Options& o) { o.truncate = g.truth(); }},
      {"unbounded", [](G g, Options& o) { o.unbounded = g.truth(); }},
      {"variables", [](G g, Options& o) { o.variables = g.texts(); }},
  };
  // clang-format on
  const auto taker = takers.find(given.name);
  if (taker == takers.end()) given.unknown();
  taker->second(given, options);
}

}  // namespace

void take_options(const json& given, Options& options) {
  Given{"options", given}.each([&](const Given& each) { take_option(each, options); });
}

}  // namespace oddsmith::bridge
