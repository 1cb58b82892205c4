-- Widths of text, in ems, as Times and a Chinese font set it. The filters have no fonts to ask.

local LONGEST_JUSTIFIED_RUN = 12 -- ems
local SCRIPT_GAP = 0.25 -- ems; Word puts this between Chinese and a letter or digit
-- Word and browsers set these in the Latin font unless told that they are Chinese punctuation.
local SHARED_MARKS = { ["“"] = true, ["”"] = true, ["‘"] = true, ["’"] = true, ["…"] = true, ["—"] = true }

local M = {}

local WIDTHS = { [0x2212] = 0.57, [0xB1] = 0.56, [0x2014] = 1, [0x2026] = 1, [0xA0] = 0.25 }
for width, characters in pairs({
  [0.25] = " .,",
  [0.28] = "ijlt:;/\\|'",
  [0.34] = "frI-()[]!",
  [0.4] = "sJ",
  [0.45] = "acez?",
  [0.5] = "0123456789bdghknopquvxy_*#$",
  [0.57] = "+=<>FPS",
  [0.78] = "mw&",
  [0.84] = "%",
  [0.94] = "MW@",
}) do
  for _, code in utf8.codes(characters) do
    WIDTHS[code] = width
  end
end

function M.is_wide(code)
  return code >= 0x2E80 and not (code >= 0x1D400 and code <= 0x1D7FF)
end

-- Writes Chinese text: the marks that it shares with Latin by `marked`, and the rest by `plain`.
function M.with_marks(text, plain, marked)
  local written, start = "", 1
  for position, mark in text:gmatch("()(\xE2\x80[\x80-\xBF])") do
    local is_apostrophe = position > 1 and text:find("^%a’%a", position - 1)
    if SHARED_MARKS[mark] and not is_apostrophe then
      written, start = written .. plain(text:sub(start, position - 1)) .. marked(mark), position + #mark
    end
  end
  return written .. plain(text:sub(start))
end

local function script_of(code)
  if code >= 0x4E00 and code <= 0x9FFF then
    return "Chinese"
  end
  return code < 0x80 and string.char(code):find("%w") and "Latin" or nil
end

local totals, longests = {}, {} -- by text; a table's numbers are measured again and again

-- Returns the width of the text on one line, and of its longest piece that cannot be broken.
function M.width(text)
  if totals[text] then
    return totals[text], longests[text]
  end
  local total, piece, longest, last_script = 0, 0, 0, nil
  for _, code in utf8.codes(text) do
    local wide = M.is_wide(code)
    local width = WIDTHS[code] or wide and 1 or 0.72
    local script = script_of(code)
    if script and last_script and script ~= last_script then
      total = total + SCRIPT_GAP
    end
    total, last_script = total + width, script
    piece = (wide or code == 32) and 0 or piece + width
    longest = math.max(longest, piece, width)
  end
  totals[text], longests[text] = total, longest
  return total, longest
end

-- Whether a paragraph has a run with no space or Chinese character in it that is so long that
-- justifying would pull the line before apart. To some word processors, a list of Latin names
-- with Chinese punctuation between them is one such run.
function M.is_ragged(paragraph)
  local breaks = FORMAT == "docx" and "[\xE4-\xE9]" or "[\xE3-\xE9\xEF]"
  for run in pandoc.utils.stringify(paragraph):gsub(breaks .. "[\x80-\xBF][\x80-\xBF]", " "):gmatch("[^ ]+") do
    if #run > LONGEST_JUSTIFIED_RUN and M.width(run) > LONGEST_JUSTIFIED_RUN then
      return true
    end
  end
  return false
end

return M
