#include "io/html_page.hpp"

#include <fmt/core.h>

#include "io/escape.hpp"

namespace thalweg {
namespace {

constexpr std::string_view page_style = R"(
body { font: 15px/1.5 system-ui, sans-serif; color: #1c2430; max-width: 66rem; margin: 2rem auto; padding: 0 1rem }
h2 { font-size: 1.2rem; margin-top: 2rem; border-bottom: 1px solid #d5dae1 }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { text-align: left; padding: .15rem 1.2rem .15rem 0; vertical-align: top }
th, figcaption { color: #5a6575; font-weight: 500 }
.passed { color: #16733a; font-weight: 600 }
.failed { color: #b3261e; font-weight: 600 }
meter { width: 10rem }
figure { margin: 1rem 0 }
figure img { display: block; width: 100%; max-height: 32rem; object-fit: contain; object-position: left }
figcaption { display: flex; flex-wrap: wrap; justify-content: space-between }
.scale { display: inline-block; width: 9rem; height: .7rem; margin: 0 .4rem }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(26rem, 100%), 1fr)); gap: 1rem }
svg text { font-size: 12px; fill: #5a6575 }
svg .title { font-size: 14px; fill: #1c2430 }
pre { overflow-x: auto }
)";

/// RFC 4648.
std::string encode_base64(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    unsigned bits = 0;
    for (std::size_t k = 0; k < group.size(); ++k) bits |= static_cast<unsigned char>(group[k]) << (16 - 8 * k);
    for (std::size_t k = 0; k < 4; ++k) text += k <= group.size() ? digits[(bits >> (18 - 6 * k)) % 64] : '=';
  }
  return text;
}

std::string html_element(std::string_view tag, std::string_view text) {
  return fmt::format("<{0}>{1}</{0}>", tag, escape_markup(text));
}

}  // namespace

HtmlPage::HtmlPage(std::string_view title)
    : html_(fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
{}
<style>{}</style>
</head>
<body>
{}
)",
                        html_element("title", title), page_style, html_element("h1", title))) {}

void HtmlPage::add_heading(std::string_view text) { html_ += html_element("h2", text) + '\n'; }

void HtmlPage::add_paragraph(std::string_view text) { html_ += html_element("p", text) + '\n'; }

void HtmlPage::add_table(const std::vector<std::string>& headings, const std::vector<TableRow>& rows) {
  html_ += "<table>\n<tr>";
  for (const std::string& heading : headings) html_ += html_element("th", heading);
  html_ += "</tr>\n";
  for (const TableRow& row : rows) {
    html_ += fmt::format(R"(<tr><td style="padding-left: {}em">{}</td>)", row.indent, escape_markup(row.cells.at(0)));
    for (std::size_t k = 1; k < row.cells.size(); ++k) html_ += html_element("td", row.cells[k]);
    if (row.passed) html_ += fmt::format(R"(<td class="{0}">{0}</td>)", *row.passed ? "passed" : "failed");
    if (row.share) html_ += fmt::format(R"(<td><meter value="{:.3f}"></meter></td>)", *row.share);
    html_ += "</tr>\n";
  }
  html_ += "</table>\n";
}

void HtmlPage::add_picture(const Picture& picture) {
  std::string gradient = "to right";
  for (const std::string& colour : picture.colours) gradient += ", " + escape_markup(colour);
  html_ += fmt::format(R"html(<figure><img alt="{0}" src="data:image/png;base64,{1}">
<figcaption><span>{0}</span>
<span>{2:.3g}<span class="scale" style="background: linear-gradient({3})"></span>{4:.3g}</span></figcaption></figure>
)html",
                       escape_markup(picture.caption), encode_base64(picture.png), picture.low, gradient, picture.high);
}

void HtmlPage::add_plots(const std::vector<Plot>& plots) {
  html_ += "<div class=\"plots\">\n";
  for (const Plot& plot : plots) html_ += draw_svg(plot);
  html_ += "</div>\n";
}

void HtmlPage::add_listing(std::string_view title, std::string_view text) {
  html_ += "<details>" + html_element("summary", title) + html_element("pre", text) + "</details>\n";
}

}  // namespace thalweg
