-- The names of anchors and rosters. They are a stored format: docs/contributing/anchors.md
-- describes it, and reportgen/refresh/names.py reads it.

local openxml = require("openxml")

local DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
local ENTRIES_PER_PAGE = 3
-- Layout adds and removes these, so they are no part of a text.
local BLANKS = { "\u{A0}", "\u{2007}", "\u{2008}", "\u{2009}", "\u{200B}", "\u{2060}", "\u{3000}" }

local prefix
local last_id, taken = 999999, {}
local roster = {} -- the chapter's

local function begin(analysis)
  prefix = "_rg1" .. analysis
end

local function base36(number, width)
  local text = ""
  for _ = 1, width do
    text = DIGITS:sub(number % 36 + 1, number % 36 + 1) .. text
    number = number // 36
  end
  return text
end

local hashes = {} -- most texts are digested twice, and many cells are alike

local function digest(text, width)
  hashes[text] = hashes[text] or base36(tonumber(pandoc.utils.sha1(text):sub(1, 12), 16), 5)
  return hashes[text]:sub(-(width or 4))
end

-- A digest that differs in its first four characters from every earlier one in `used`.
local function distinct(used, text, width)
  local key = digest(text, width)
  while used[key:sub(1, 4)] do
    text = text .. "+"
    key = digest(text, width)
  end
  used[key:sub(1, 4)] = true
  return key
end

local function start_and_end(name)
  last_id = last_id + 1
  return openxml.bookmark(last_id, name)
end

local function squeezed(text)
  text = text:gsub("[ \t\r\n]", "")
  if text:find("[\xC2\xE2\xE3]") then
    for _, blank in ipairs(BLANKS) do
      text = text:gsub(blank, "")
    end
  end
  return text
end

local function name_of(kind, fields)
  local text = fields.text and squeezed(fields.text)
  return table.concat({
    prefix,
    kind,
    "00",
    fields.slot,
    fields.part or "0000",
    fields.case or "0000",
    fields.source or "0000",
    text and digest(text) .. base36(utf8.len(text), 2) or "000000",
  })
end

local function anchored(inlines, kind, fields)
  local opening, closing = start_and_end(name_of(kind, fields))
  inlines:insert(1, openxml.raw(opening))
  inlines:insert(openxml.raw(closing))
  return inlines
end

-- `name_of` again, in an anchor's opening XML.
local function renamed(opening, kind, fields)
  return (opening:gsub(prefix .. "%w+", name_of(kind, fields)))
end

local function new_slot(key)
  return distinct(taken, key, 5)
end

local function enrol(entries, key, state)
  entries[#entries + 1] = key:sub(1, 4) .. state
end

local function roster_pages(kind, copy, entries)
  local xml = {}
  for first = 1, #entries, ENTRIES_PER_PAGE do
    local page = table.concat(entries, "", first, math.min(first + ENTRIES_PER_PAGE - 1, #entries))
    page = page .. ("0"):rep(8 * ENTRIES_PER_PAGE - #page)
    xml[#xml + 1] = table.concat({ start_and_end(prefix .. kind .. "00" .. base36(copy, 1) .. page) })
  end
  return openxml.raw(table.concat(xml))
end

return {
  anchored = anchored,
  base36 = base36,
  begin = begin,
  digest = digest,
  distinct = distinct,
  enrol = enrol,
  new_slot = new_slot,
  renamed = renamed,
  roster = roster,
  roster_pages = roster_pages,
  squeezed = squeezed,
}
