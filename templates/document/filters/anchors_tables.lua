-- Anchors on a table's cells, and its roster of rows and columns.

local names = require("anchors_names")
local text = require("anchors_text")

local HEADER_ROW = "0000"

local anchored, digest, distinct = names.anchored, names.digest, names.distinct
local enrol, new_slot = names.enrol, names.new_slot
local roster_pages, squeezed = names.roster_pages, names.squeezed
local stringify = pandoc.utils.stringify

local function mark_row(row, key, grid)
  local state = ""
  for index, cell in ipairs(row.cells) do
    grid.columns[index] = grid.columns[index] or distinct(grid.keys, grid.slot .. "#" .. index)
    local column, block = grid.columns[index], cell.contents[1]
    local found = text.reading(grid.slot, key .. column)
    local inlines = block and (block.tag == "Plain" or block.tag == "Para") and block.content
    inlines = inlines and text.read(inlines, found)
    if squeezed(found.text) == "" then
      enrol(grid.entries, key:sub(1, 2) .. column:sub(1, 2), "0000")
    else
      local source = digest(found.text .. found.wording)
      local fields = { slot = grid.slot, part = key, case = column, source = source, text = found.text }
      block.content = anchored(inlines, "t", fields)
      grid.first = grid.first or block
      grid.last_heading = key == HEADER_ROW and block or grid.last_heading
      state = state .. source
    end
  end
  enrol(grid.entries, key == HEADER_ROW and grid.slot or key, digest(state))
  grid.state = grid.state .. state
end

-- What a first cell or a header is known by: the key in `[Cluster 1]{.key key="0"}`, or its text.
local function label_of(cell)
  local block = cell.contents[1]
  local first = block and block.content and block.content[1]
  if first and text.is_span(first, "key") then
    return first.attributes.key or ""
  end
  return stringify(cell.contents)
end

-- "Cluster 2 (Coastal)" is the row that was "Cluster 2" before it had a name.
local function without_name(label)
  return label:match("^(.-%d) %(.+%)$") or label:match("^(.-%d)（.+）$") or label
end

-- A row is known by its first cell, and also by its second where the first is not enough.
-- An empty first cell continues the row above.
local function row_names(rows)
  local labels, stems, keys, uses = {}, {}, {}, {}
  for index, row in ipairs(rows) do
    labels[index] = label_of(row.cells[1])
    local stem = without_name(labels[index])
    stems[stem] = (stems[stem] or 0) + 1
  end
  for index, label in ipairs(labels) do
    local name = stems[without_name(label)] == 1 and without_name(label) or label
    if name == "" and index > 1 then
      name = keys[index - 1] .. "\n"
    end
    keys[index], uses[name] = name, (uses[name] or 0) + 1
  end
  for index, row in ipairs(rows) do
    if uses[keys[index]] > 1 and row.cells[2] then
      keys[index] = keys[index] .. "|" .. label_of(row.cells[2])
    end
  end
  return keys
end

local function mark_table(tbl)
  local slot = new_slot("table:" .. tbl.identifier)
  local grid = { slot = slot, keys = { [HEADER_ROW] = true }, columns = {}, entries = {}, state = "" }
  local rows, order = pandoc.List(), ""
  rows:extend(tbl.head.rows)
  for _, body in ipairs(tbl.bodies) do
    rows:extend(body.body)
  end
  local header = tbl.head.rows[1]
  for index, cell in ipairs(header and header.cells or {}) do
    grid.columns[index] = distinct(grid.keys, slot .. "|" .. label_of(cell))
  end
  for index, name in ipairs(row_names(rows)) do
    local key = header and index == 1 and HEADER_ROW or distinct(grid.keys, slot .. name)
    mark_row(rows[index], key, grid)
    order = order .. key
  end
  for _, column in ipairs(grid.columns) do
    enrol(grid.entries, column, "0000")
  end
  enrol(grid.entries, slot:sub(2), digest(order))
  if grid.first then
    grid.first.content:insert(1, roster_pages("g", 0, grid.entries))
    if grid.last_heading and #header.cells > 1 then -- in case the first cell is retyped
      grid.last_heading.content:insert(1, roster_pages("g", 1, grid.entries))
    end
    enrol(names.roster, slot, digest(grid.state))
  end
  tbl.caption = text.mark_caption(tbl.caption, slot)
  return tbl, false
end

return { mark_table = mark_table }
