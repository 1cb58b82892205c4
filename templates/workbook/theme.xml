<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
{# The colours and fonts that a spreadsheet program offers to someone who edits the workbook. #}
{% set fill = '<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>' | safe %}
{% set fonts = '<a:latin typeface="Calibri"/><a:ea typeface=""/><a:cs typeface=""/>' | safe %}
<a:theme xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" name="reportgen">
  <a:themeElements>
    <a:clrScheme name="reportgen">
{% for name, colour in dict(
  dk1="000000", lt1="FFFFFF", dk2="1F497D", lt2="EEECE1", accent1="4F81BD", accent2="C0504D",
  accent3="9BBB59", accent4="8064A2", accent5="4BACC6", accent6="F79646", hlink="0000FF", folHlink="800080"
).items() %}
      <a:{{ name }}><a:srgbClr val="{{ colour }}"/></a:{{ name }}>
{% endfor %}
    </a:clrScheme>
    <a:fontScheme name="reportgen"><a:majorFont>{{ fonts }}</a:majorFont><a:minorFont>{{ fonts }}</a:minorFont></a:fontScheme>
    <a:fmtScheme name="reportgen">
      <a:fillStyleLst>{{ fill * 3 }}</a:fillStyleLst>
      <a:lnStyleLst>{% for _ in range(3) %}<a:ln w="9525">{{ fill }}</a:ln>{% endfor %}</a:lnStyleLst>
      <a:effectStyleLst>{% for _ in range(3) %}<a:effectStyle><a:effectLst/></a:effectStyle>{% endfor %}</a:effectStyleLst>
      <a:bgFillStyleLst>{{ fill * 3 }}</a:bgFillStyleLst>
    </a:fmtScheme>
  </a:themeElements>
</a:theme>
