#include "frontend/ast/origins.h"

#include <fmt/core.h>

#include <algorithm>

namespace frontend {
namespace {

/// A longer chain of macros or includes is cut short.
constexpr size_t maxNotes = 8;

}  // namespace

Spot Origins::addReading(const SourceText& source, const Label& label) {
  readings_.push_back({nextSpot_, &source, {{0, label}}});
  nextSpot_ += source.text.size() + 1;  // The end of the file has a spot too.
  return readings_.back().start;
}

void Origins::relabelAfter(Spot spot, const Label& label) {
  Reading& reading = readings_[readingIndex(spot)];
  reading.labels.push_back({reading.rowOf(spot) + 1, label});
}

uint32_t Origins::addExpansion(std::string_view macro, bool isFunction, Origin use) {
  expansions_.push_back({macro, use, useOf(use), isFunction});
  return expansions_.size() - 1;
}

void Origins::addToken(Position position, Origin origin) {
  if (!runs_.empty()) {
    const Run& last = runs_.back();
    bool continuesRun =
        last.origin.expansion == origin.expansion && origin.spot - last.origin.spot == position - last.position;
    if (continuesRun && readingIndex(origin.spot) == readingIndex(last.origin.spot)) return;
  }
  runs_.push_back({position, origin});
}

void Origins::listFile(std::string_view file) {
  if (files_.size() == UINT16_MAX || fileNumbers_.contains(file)) return;
  fileNumbers_.emplace(file, files_.size());
  files_.emplace_back(file);
}

Origin Origins::originOf(Position position) const {
  const Run& run = std::ranges::upper_bound(runs_, position, {}, &Run::position)[-1];
  const Reading& reading = readings_[readingIndex(run.origin.spot)];
  Spot end = reading.start + reading.source->text.size();
  return {std::min(run.origin.spot + (position - run.position), end), run.origin.expansion};
}

Spot Origins::useOf(Origin origin) const {
  return origin.expansion == 0 ? origin.spot : expansions_[origin.expansion].outermostUse;
}

size_t Origins::readingIndex(Spot spot) const {
  return std::ranges::upper_bound(readings_, spot, {}, &Reading::start) - readings_.begin() - 1;
}

uint32_t Origins::Reading::rowOf(Spot spot) const {
  return std::ranges::upper_bound(source->rowStarts, spot - start) - source->rowStarts.begin() - 1;
}

Label Origins::Reading::labelOf(uint32_t row) const {
  const LabelledRow& first = std::ranges::upper_bound(labels, row, {}, &LabelledRow::row)[-1];
  Label label = first.label;
  label.line += row - first.row;
  return label;
}

Label Origins::labelAt(Spot spot) const {
  const Reading& reading = readings_[readingIndex(spot)];
  return reading.labelOf(reading.rowOf(spot));
}

std::pair<Spot, Spot> Origins::rowAround(Spot spot) const {
  const Reading& reading = readings_[readingIndex(spot)];
  const std::vector<uint32_t>& starts = reading.source->rowStarts;
  uint32_t row = reading.rowOf(spot);
  size_t end = row + 1 < starts.size() ? starts[row + 1] : reading.source->text.size() + 1;
  return {reading.start + starts[row], reading.start + end};
}

support::Location Origins::locate(Spot spot) const {
  const Reading& reading = readings_[readingIndex(spot)];
  uint32_t row = reading.rowOf(spot);
  Label label = reading.labelOf(row);
  uint32_t column = spot - reading.start - reading.source->rowStarts[row] + 1;
  auto number = fileNumbers_.find(label.file);
  return {.line = label.line,
          .column = static_cast<uint16_t>(std::min<uint32_t>(column, UINT16_MAX)),
          .file = number != fileNumbers_.end() ? number->second : uint16_t{0}};
}

support::Place Origins::place(Spot spot) const {
  const Reading& reading = readings_[readingIndex(spot)];
  auto [first, end] = rowAround(spot);
  std::string_view line = reading.source->text.substr(first - reading.start, end - first);
  Label label = labelAt(spot);
  return {label.file, label.line, spot - first + 1, line.substr(0, line.find_last_not_of("\r\n") + 1)};
}

bool Origins::isInSystemHeader(Origin origin) const {
  return labelAt(origin.spot).isSystem || labelAt(useOf(origin)).isSystem;
}

bool Origins::isSystemCode(Origin origin) const {
  if (labelAt(useOf(origin)).isSystem) return true;
  for (; origin.expansion != 0 && labelAt(origin.spot).isSystem; origin = expansions_[origin.expansion].use) {
    if (expansions_[origin.expansion].isFunction) return true;
  }
  return false;
}

void Origins::report(support::Diagnostics& diagnostics, support::Severity severity, Origin origin,
                     std::string_view message) const {
  diagnostics.report(severity, place(useOf(origin)), message);
  if (severity == support::Severity::Note) return;
  noteMacros(diagnostics, origin);
  noteIncludes(diagnostics, useOf(origin));
}

/// From the macro that the user named inwards to the one that spells the token.
void Origins::noteMacros(support::Diagnostics& diagnostics, Origin origin) const {
  std::vector<Origin> chain;
  for (; origin.expansion != 0; origin = expansions_[origin.expansion].use) chain.push_back(origin);
  std::ranges::reverse(chain);
  if (chain.size() > maxNotes) chain.erase(chain.begin() + maxNotes / 2, chain.end() - maxNotes / 2);
  for (Origin step : chain) {
    diagnostics.report(support::Severity::Note, place(step.spot),
                       fmt::format("in expansion of macro '{}'", expansions_[step.expansion].macro));
  }
}

void Origins::noteIncludes(support::Diagnostics& diagnostics, Spot spot) const {
  for (size_t count = 0; count < maxNotes; ++count) {
    spot = labelAt(spot).includedAt;
    if (spot == noSpot) return;
    diagnostics.report(support::Severity::Note, place(spot), "in file included from here");
  }
}

}  // namespace frontend
