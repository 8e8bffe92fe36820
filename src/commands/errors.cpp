#include "commands/errors.h"

#include "report/writers/json_writer.h"
#include "source/diagnostic.h"
#include "source/parts.h"

namespace odds {

oddsmith::Error error_from(const Failure& failure, std::string_view text, std::string_view name) {
  if (failure.text && failure.span) {
    if (const TextPart part = part_at(*failure.text, failure.span->begin); part.begin > 0) {
      const Span within{.begin = failure.span->begin - part.begin,
                        .end = std::max(failure.span->end, part.begin) - part.begin};
      return error_from({failure.kind, failure.cause, failure.fix, within}, part.text, part.name);
    }
  }
  if (text.empty() && failure.text) text = part_at(*failure.text, 0).text;
  oddsmith::Diagnostic parts{.kind = static_cast<oddsmith::Diagnostic::Kind>(failure.kind),
                             .cause = shown(failure.cause),
                             .fix = shown(failure.fix),
                             .file = std::string(name)};
  if (failure.span) {
    const Place start = place_of(text, failure.span->begin);
    const Place end = place_of(text, std::max(failure.span->begin, failure.span->end));
    parts.start = {.line = start.line, .column = start.column};
    parts.end = {.line = end.line, .column = end.column};
  }
  return {describe(failure, text, name), std::move(parts)};
}

}  // namespace odds

namespace oddsmith {
namespace {

const char* name_of(Diagnostic::Kind kind) {
  switch (kind) {
    case Diagnostic::Kind::mistake:
      return "mistake";
    case Diagnostic::Kind::limit:
      return "limit";
    case Diagnostic::Kind::cancelled:
      break;
  }
  return "cancelled";
}

void add_place(odds::report::JsonWriter& json, const Diagnostic::Place& place) {
  if (place.line == 0) return json.null();
  json.open('{');
  json.key("line").value(place.line);
  json.key("column").value(place.column);
  json.close('}');
}

}  // namespace

const Error& out_of_memory_error() {
  static const Error error = odds::error_from(
      {odds::Failure::Kind::limit, "the machine ran out of memory", "use fewer or smaller dice"}, "", "");
  return error;
}

std::string error_json(const Error& error, bool is_internal) {
  const Diagnostic& parts = error.diagnostic();
  odds::report::JsonWriter json;
  json.open('{');
  json.key("kind").value(is_internal ? "internal" : name_of(parts.kind));
  json.key("cause").value(parts.cause);
  json.key("fix").value(parts.fix);
  json.key("message").value(error.what());
  parts.file.empty() ? json.key("file").null() : json.key("file").value(parts.file);
  add_place(json.key("start"), parts.start);
  add_place(json.key("end"), parts.end);
  json.close('}');
  return "{\"error\": " + std::string(json.text()) + "}\n";
}

}  // namespace oddsmith
