-- Anchors on sentences, values, captions, citations and the list of references.

local names = require("anchors_names")
local numbering = require("numbering")
local openxml = require("openxml")

local OBJECT = "\u{FFFC}" -- stands in a text for a formula, or for an anchor nested in it

local anchored, digest, distinct = names.anchored, names.digest, names.distinct
local enrol, new_slot, roster, squeezed = names.enrol, names.new_slot, names.roster, names.squeezed
local stringify = pandoc.utils.stringify
local sentences = {} -- their places on the roster
local references, works = {}, {} -- anchors by their opening XML, and slots by the id of a work

local function is_span(inline, class)
  return inline.tag == "Span" and inline.classes:includes(class)
end

local function work_slot(id)
  if not works[id] then
    works[id] = new_slot("work:" .. id)
    enrol(roster, works[id], "0000")
  end
  return works[id]
end

local function reference(cite, found)
  local ids = cite.citations:map(function(citation) return citation.id end)
  local key = table.concat(ids, ";")
  found.text, found.wording = found.text .. OBJECT, found.wording .. key
  local fields = { slot = found.slot, part = distinct(found.parts, found.scope .. "@" .. key) }
  local inlines = anchored(pandoc.Inlines({ cite }), "x", fields)
  local is_citation = not numbering.is_cross_reference(ids[1])
  references[inlines[1].text] = { fields = fields, closing = inlines[3].text, is_citation = is_citation }
  if is_citation then
    work_slot("references")
    ids:map(work_slot)
  end
  return inlines
end

-- Anchors the values and references in `inlines`. It notes in `found` what Word will show (text),
-- what else makes up the wording (wording), and the values.
local function read(inlines, found)
  local result = pandoc.Inlines({})
  for _, inline in ipairs(inlines) do
    local tag = inline.tag
    if tag == "Str" or tag == "Code" then
      found.text = found.text .. inline.text
      result:insert(inline)
    elseif tag == "Math" then
      found.text, found.wording = found.text .. OBJECT, found.wording .. inline.text
      result:insert(inline)
    elseif tag == "Cite" then
      result:extend(reference(inline, found))
    elseif is_span(inline, "val") and found.case then
      local key, text = inline.attributes.key or "", stringify(inline)
      if squeezed(text) ~= "" then
        found.text, found.wording = found.text .. OBJECT, found.wording .. key
        found.values = found.values .. "\n" .. text
        result:extend(anchored(inline.content, "v", {
          slot = found.slot,
          part = distinct(found.parts, key),
          case = found.case,
          source = digest(text),
          text = text,
        }))
      end
    elseif tag == "Note" or tag == "Image" then
      found.text = found.text .. OBJECT
      result:insert(inline)
    else
      if inline.content then
        inline.content = read(inline.content, found)
      end
      result:insert(inline)
    end
  end
  return result
end

local function reading(slot, scope, case)
  return { slot = slot, scope = scope, case = case, text = "", wording = "", values = "", parts = {} }
end

local function sentence(inlines, key, declared_case, known_slot)
  local slot = known_slot or new_slot(key)
  local found = reading(slot, "", digest(declared_case))
  inlines = read(inlines, found)
  if squeezed(found.text) == "" then
    return inlines
  end
  local wording = digest(declared_case .. squeezed(found.text) .. found.wording)
  if not known_slot then
    enrol(roster, slot, wording)
    sentences[#sentences + 1] = #roster
  end
  return anchored(inlines, "s", {
    slot = slot,
    part = wording,
    case = found.case,
    source = digest(found.values),
    text = found.text,
  })
end

local function lone_value(span)
  local slot, text = new_slot("val:" .. (span.attributes.key or "")), stringify(span)
  return anchored(span.content, "v", { slot = slot, source = digest(text), text = text })
end

local SPANS = { traverse = "topdown" }

function SPANS.Span(span)
  local classes = span.classes
  if classes:includes("say") then
    local attributes = span.attributes
    return sentence(span.content, attributes.key or "", attributes.case or ""), false
  elseif classes:includes("val") then
    return lone_value(span), false
  end
end

-- Most of a paragraph is sentences, which need no walk: each one costs a trip through pandoc.
local function mark_spans(inlines)
  local result = pandoc.Inlines({})
  for _, inline in ipairs(inlines) do
    local tag = inline.tag
    if tag == "Str" or tag == "Space" then
      result:insert(inline)
    else
      result:extend(tag == "Span" and SPANS.Span(inline) or pandoc.Inlines({ inline }):walk(SPANS))
    end
  end
  return result
end

-- Words that lead a paragraph of sentences, such as "Note:", come and go with it.
local function with_lead_in(inlines)
  for index, inline in ipairs(inlines) do
    if is_span(inline, "say") and index > 1 then
      local last = inlines[index - 1].tag == "Space" and index - 2 or index - 1
      local lead = pandoc.Inlines({ table.unpack(inlines, 1, last) })
      local key = "lead:" .. (inline.attributes.key or "")
      local span = pandoc.Span(lead, { class = "say", key = key })
      return pandoc.Inlines({ span, table.unpack(inlines, last + 1) })
    elseif inline.tag ~= "Str" and inline.tag ~= "Space" then
      break
    end
  end
  return inlines
end

local function caption_line(inlines, slot, line)
  local is_generated = inlines:find_if(function(inline) return is_span(inline, "say") end)
  inlines = is_generated and mark_spans(inlines) or sentence(inlines, slot .. line, "caption")
  return anchored(inlines, "c", { slot = slot, part = line })
end

local function mark_caption(caption, slot)
  local block = caption.long[1]
  if block and block.content then
    local inlines = block.content
    local second, place = inlines:find_if(function(inline) return is_span(inline, "second-caption") end)
    if second then
      inlines:remove(place)
    end
    inlines = caption_line(inlines, slot, "0000")
    if second then
      inlines:insert(pandoc.Span(caption_line(second.content, slot, "0001"), second.attr))
    end
    block.content = inlines
  end
  return caption
end

-- By its neighbours, refresh tells a sentence that the result moved from one that the student did.
local function note_neighbours()
  for index, place in ipairs(sentences) do
    local before, after = roster[sentences[index - 1]] or "0", roster[sentences[index + 1]] or "0"
    roster[place] = roster[place]:sub(1, 6) .. before:sub(1, 1) .. after:sub(1, 1)
  end
end

-- The words around a cross-reference's field, such as "Section". The field itself may be renumbered.
local function words_outside_fields(inlines)
  local xml = table.concat(inlines:map(function(inline) return inline.text or "" end))
  xml = xml:gsub('fldCharType="begin".-fldCharType="end"', ""):gsub("<.->", "")
  return squeezed(xml)
end

-- Gives the anchor of each citation and cross-reference the digest of what it now shows.
local function seal_references(paragraph)
  local inlines, open, first = paragraph.content, nil, nil
  for index, inline in ipairs(inlines) do
    if inline.tag == "RawInline" and references[inline.text] then
      open, first = references[inline.text], index
    elseif open and inline.tag == "RawInline" and inline.text == open.closing then
      local shown, found = pandoc.List({ table.unpack(inlines, first + 1, index - 1) }), reading()
      if open.is_citation then
        read(shown, found)
        open.fields.text, open.fields.source = found.text, digest(found.text)
      else
        open.fields.case = digest(words_outside_fields(shown))
      end
      inlines[first] = openxml.raw(names.renamed(inlines[first].text, "x", open.fields))
    end
  end
  return first and paragraph
end

local function mark_work(paragraph)
  local span = paragraph.content[1]
  local label, inlines = span.attributes.label, span.content
  if label then
    inlines:insert(1, openxml.raw(openxml.TAB))
    inlines:insert(1, pandoc.Span(pandoc.Str(label), { class = "val", key = "label" }))
  end
  local slot = work_slot((span.identifier:gsub("^ref%-", "")))
  return pandoc.Para(pandoc.Span(sentence(inlines, nil, "work", slot), { id = span.identifier }))
end

local function mark_works(blocks)
  local list, place = blocks:find_if(function(block)
    return block.tag == "Div" and block.classes:includes("bibliography")
  end)
  if list then
    local heading = blocks[place - 1]
    heading.content = sentence(heading.content, nil, "heading", work_slot("references"))
    list.content = list.content:map(mark_work)
  end
  return blocks:walk({ Para = seal_references, Plain = seal_references })
end

return {
  is_span = is_span,
  mark_caption = mark_caption,
  mark_spans = mark_spans,
  mark_works = mark_works,
  note_neighbours = note_neighbours,
  read = read,
  reading = reading,
  sentence = sentence,
  with_lead_in = with_lead_in,
}
