-- Word's XML for each formula. Pandoc converts them all in one side document, so that they can be
-- placed in paragraphs written here.

local M = {}
local converted = {} -- by key; the anchors and the writer both ask for them

local function key_of(math)
  return math.mathtype .. math.text
end

local function tidied(xml)
  xml = xml:gsub(">%s*\n%s*<", "><")
  -- Pandoc gives plain text a mathematical style as well, which the schema forbids.
  xml = xml:gsub('<m:nor ?/><m:scr [^>]*/>', "<m:nor/>"):gsub('<m:nor ?/><m:sty m:val="p" ?/>', "<m:nor/>")
  xml = xml:gsub("<m:nor ?/>(<m:sty [^>]*/>)", "%1")
  -- LibreOffice drops a wide space unless it is plain text.
  return (xml:gsub("<m:r><m:t>\u{2001}</m:t>", "<m:r><m:rPr><m:nor/></m:rPr><m:t>\u{2003}</m:t>"))
end

-- Returns a function from a formula of `blocks` to its XML.
function M.convert(blocks)
  local keys, paragraphs = {}, pandoc.Blocks({})
  blocks:walk({
    Math = function(math)
      if not converted[key_of(math)] then
        -- As text a name is one upright word, where \mathrm gives a run for each letter.
        local tex = math.text:gsub("\\mathrm{(%a%a+)}", "\\text{%1}")
        paragraphs:insert(pandoc.Para(pandoc.Math(math.mathtype, tex)))
        keys[#paragraphs], converted[key_of(math)] = key_of(math), ""
      end
    end,
  })
  local place = 0
  if #paragraphs > 0 then
    for _, entry in ipairs(pandoc.zip.Archive(pandoc.write(pandoc.Pandoc(paragraphs), "docx")).entries) do
      if entry.path == "word/document.xml" then
        for xml in entry:contents():gmatch("</w:pPr>(.-)</w:p>") do
          place = place + 1
          converted[keys[place]] = tidied(xml)
        end
      end
    end
  end
  return function(math)
    return converted[key_of(math)]
  end
end

return M
