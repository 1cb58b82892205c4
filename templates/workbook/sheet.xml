<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">
  <dimension ref="A1:{{ last_cell }}"/>
  <sheetViews>
    <sheetView tabSelected="{{ is_first | int }}" workbookViewId="0">
      <pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>
      <selection pane="bottomLeft"/>
    </sheetView>
  </sheetViews>
  <sheetFormatPr defaultRowHeight="15"/>
  <cols>
{% for width in widths %}
    <col min="{{ loop.index }}" max="{{ loop.index }}" width="{{ width }}" style="{{ styles[loop.index0] }}" customWidth="1"/>
{% endfor %}
  </cols>
  <sheetData>{% autoescape false %}{% for rows in blocks %}{{ rows }}{% endfor %}{% endautoescape %}</sheetData>
</worksheet>
