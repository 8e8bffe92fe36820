#include "report/writers/page.h"

#include <algorithm>

#include "base/advice.h"
#include "report/writers/text_tables.h"
#include "source/text.h"

namespace odds::report {
namespace {

std::string answer_text(const Question::Answer& answer, bool is_chance, const Style& style) {
  return answer.label ? *answer.label : figure_text(answer.value, is_chance, style);
}

/// Appends the name or the text of a setting, and of those that vary with it.
void add_keys(std::vector<std::string>& cells, const Setting& setting, std::string Setting::* part) {
  cells.push_back(setting.*part);
  for (const Setting& companion : setting.companions) cells.push_back(companion.*part);
}

void add_answer_line(Section& section, const std::string& name, const Question::Answer& answer,
                     bool is_chance, const Style& style) {
  if (style.for_reading) {
    section.headings.push_back(name + " = " +
                               (answer.label ? *answer.label : value_text(answer.value, is_chance, style)));
    return;
  }
  if (section.tables.empty()) section.tables.push_back({.header = {"name", "value"}});
  section.tables[0].rows.push_back({name, answer_text(answer, is_chance, style)});
  if (answer.label) section.tables[0].texts.insert(*answer.label);
}

std::set<std::string> labels_of(const Question& question) {
  std::set<std::string> labels;
  for (const Question::Answer& answer : question.answers) {
    for (const Setting& setting : answer.settings) {
      if (!setting.number) labels.insert(setting.text);
      for (const Setting& companion : setting.companions) {
        if (!companion.number) labels.insert(companion.text);
      }
    }
  }
  return labels;
}

void add_cell(TextTable& table, std::size_t row, const Question& question, const Question::Answer& answer,
              const Style& style) {
  table.rows[row].push_back(answer_text(answer, question.is_chance, style));
  if (answer.label) table.texts.insert(*answer.label);
}

TextTable list_of(const std::vector<Question>& questions, const Style& style) {
  TextTable text_table{.labels = labels_of(questions[0])};
  add_keys(text_table.header, questions[0].answers[0].settings[0], &Setting::name);
  text_table.header[0] = label_or(style.chart.x_label, text_table.header[0]);
  text_table.key_columns = text_table.header.size();
  for (const Question::Answer& answer : questions[0].answers)
    add_keys(text_table.rows.emplace_back(), answer.settings[0], &Setting::text);
  for (const Question& question : questions) {
    text_table.header.push_back(question.name);
    text_table.column_owners.push_back(
        {.series = text_table.column_owners.size(), .end = text_table.rows.size()});
    for (std::size_t r = 0; r < text_table.rows.size(); ++r)
      add_cell(text_table, r, question, question.answers[r], style);
  }
  return text_table;
}

/// The last name runs across, and the others down.
TextTable grid_of(const Question& question, const Style& style) {
  const std::vector<Setting>& first = question.answers[0].settings;
  TextTable text_table{.caption = style.chart.x_label, .labels = labels_of(question)};
  for (std::size_t i = 0; i + 1 < first.size(); ++i) add_keys(text_table.header, first[i], &Setting::name);
  text_table.key_columns = text_table.header.size();
  text_table.header[0] = label_or(style.chart.y_label, first[0].name);
  for (const Question::Answer& answer : question.answers) {
    const Setting& across = answer.settings.back();
    if (across.text == first.back().text) {
      text_table.rows.emplace_back();
      for (std::size_t i = 0; i + 1 < first.size(); ++i)
        add_keys(text_table.rows.back(), answer.settings[i], &Setting::text);
    }
    if (const std::size_t column = text_table.header.size() - text_table.key_columns;
        text_table.rows.size() == 1) {
      const bool is_under_label = !style.chart.x_label.empty() && column >= question.column_names.size();
      text_table.header.push_back(is_under_label ? across.text : question.column_name(column));
    }
    add_cell(text_table, text_table.rows.size() - 1, question, answer, style);
  }
  for (std::size_t c = 0; c + text_table.key_columns < text_table.header.size(); ++c)
    text_table.column_owners.push_back({.series = c, .end = text_table.rows.size()});
  return text_table;
}

void add_alone(Section& section, const Result& result, const Style& style) {
  const std::string name = full_name(result.name, result.settings);
  if (result.value) return add_answer_line(section, name, {.value = *result.value}, result.is_chance, style);
  section.headings.push_back(name);
  if (style.interactive) section.charts = charts_of(result, style);
  if (result.roll) add_rolls(section, *result.roll, style);
  if (result.joint) add_joint_table(section, *result.joint, style);
}

}  // namespace

void lay_out(std::vector<Section>& page, const Group& group, const Style& style) {
  Section& section = page.emplace_back(Section{.readings = group.readings});
  if (style.interactive && group.shape != Shape::value && group.shape != Shape::other &&
      std::ranges::none_of(group.questions, &Question::has_labels))
    section.charts = charts_of(group, style);
  switch (group.shape) {
    case Shape::value:
      for (const Question& question : group.questions)
        add_answer_line(section, question.name, question.answers[0], question.is_chance, style);
      break;
    case Shape::list:
      section.tables.push_back(list_of(group.questions, style));
      break;
    case Shape::grid:
      section.headings.push_back(group.questions[0].name);
      section.tables.push_back(grid_of(group.questions[0], style));
      break;
    case Shape::rolls:
      if (group.title) section.headings.push_back(*group.title);
      add_rolls(section, group.rolls, style);
      break;
    case Shape::other:
      for (const Result& result : group.results)
        add_alone(&result == group.results.data() ? page.back() : page.emplace_back(), result, style);
      break;
  }
  add_new(page.back().notes, group.notes);
  page.back().asides = group.asides;
}

std::vector<std::string> Section::caveats() const {
  std::vector<std::string> kept = notes;
  std::erase_if(kept, [&](const std::string& note) { return std::ranges::count(asides, note) > 0; });
  // A reader of the printed page has no options to give.
  for (std::string& note : kept) {
    const std::string advice = ", which " + option_name(Option::exact) + " prevents";
    if (const std::size_t at = note.find(advice); at != std::string::npos) note.erase(at, advice.size());
  }
  return kept;
}

void add_title(std::vector<Section>& page, const std::string& title) {
  if (page.size() == 1 && !page[0].tables.empty()) {
    page[0].headings = {title};
  } else {
    page.insert(page.begin(), {.headings = {title}});
  }
}

std::vector<std::string> asides_of(const std::vector<Section>& page) {
  std::vector<std::string> all;
  for (const Section& section : page) {
    for (const std::string& aside : section.asides) add_new(all, {printable(aside)});
  }
  return all;
}

}  // namespace odds::report
