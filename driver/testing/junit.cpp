#include "driver/testing/junit.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <boost/property_tree/xml_parser.hpp>
#include <sstream>

namespace driver {
namespace {
using Tree = boost::property_tree::ptree;

/// A program may print any bytes, but XML holds only UTF-8, and not every character.
std::string asXmlText(const std::string& bytes) {
  std::u32string text = boost::locale::conv::utf_to_utf<char32_t>(bytes);
  auto isBarred = [](char32_t code) {
    return (code < ' ' && code != '\n' && code != '\t') || code == 0xFFFE || code == 0xFFFF;
  };
  std::ranges::replace_if(text, isBarred, U'?');
  return boost::locale::conv::utf_to_utf<char>(text);
}

Tree describe(const NamedResult& named) {
  const CheckResult& result = named.result;
  Tree test;
  test.put("<xmlattr>.classname", asXmlText(named.source));
  test.put("<xmlattr>.name", asXmlText(named.name));
  test.put("<xmlattr>.time", fmt::format("{:.3f}", result.seconds.value_or(0)));
  if (result.referenceSeconds) {
    test.put("properties.property.<xmlattr>.name", std::string("sinter-O2-time"));
    test.put("properties.property.<xmlattr>.value", fmt::format("{:.3f}", *result.referenceSeconds));
  }
  if (result.verdict != Verdict::Passed) {
    Tree& failure = test.put("failure", asXmlText(result.report));
    failure.put("<xmlattr>.message", std::string(nameOf(result.verdict)));
  }
  return test;
}

}  // namespace

std::string junitReport(const std::vector<NamedResult>& results) {
  Tree document;
  Tree& suite = document.put_child("testsuite", Tree());
  suite.put("<xmlattr>.name", std::string("sinter"));
  suite.put("<xmlattr>.tests", results.size());
  auto hasFailed = [](const NamedResult& named) { return named.result.verdict != Verdict::Passed; };
  suite.put("<xmlattr>.failures", std::ranges::count_if(results, hasFailed));
  for (const NamedResult& named : results) suite.add_child("testcase", describe(named));
  std::ostringstream text;
  write_xml(text, document, boost::property_tree::xml_writer_make_settings<std::string>(' ', 2));
  return text.str();
}

}  // namespace driver
