-- For wrk. Arguments: the token, "http" or "mcp", "list" or "write", and the ids of the posts to move.
function init(args)
  token, channel, kind = args[1], args[2], args[3]
  ids, count = { unpack(args, 4) }, 0
  headers = {
    ["Authorization"] = "Bearer " .. token,
    ["Content-Type"] = "application/json",
    ["Accept"] = "application/json, text/event-stream",
    ["MCP-Protocol-Version"] = "2025-06-18",
  }
end

function request()
  count = count + 1
  local tool, input = "list_posts", "{}"
  if kind == "write" then
    -- Never the time that the post already has, so that every call commits.
    local minute = count % 1439
    tool = "schedule_post"
    input = string.format('{"id":"%s","date":"2099-0%d-10","time":"%d:%02d"}',
      ids[count % #ids + 1], channel == "mcp" and 5 or 6, math.floor(minute / 60), minute % 60)
  end
  if channel == "http" then
    return wrk.format("POST", "/api/tools/" .. tool, headers, input)
  end
  local call = '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"%s","arguments":%s}}'
  return wrk.format("POST", "/mcp", headers, string.format(call, tool, input))
end
