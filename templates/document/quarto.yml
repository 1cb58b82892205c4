# What every reportgen document asks of Quarto. The filters number and lay out the text,
# so Quarto's own theme, cross-references and table handling are switched off.
from: markdown-smart-raw_tex
engine: markdown
execute:
  enabled: false
minimal: true
citeproc: false
code-copy: false
syntax-highlighting: none
html-math-method: mathml
html-table-processing: none
css-property-processing: none
wrap: none
