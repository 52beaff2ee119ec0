-- For wrk, with one connection in each thread: deals the next roll of the thread's own match, from roll args[2] on.
local threads = 0

function setup(thread)
  thread:set("number", threads)
  threads = threads + 1
end

function init(args)
  wrk.headers["Authorization"] = "Bearer " .. args[1]
  n = tonumber(args[2])
end

function request()
  return wrk.format("PUT", wrk.path .. number .. "/rolls/" .. n, nil, '{"game": 1, "seat": ' .. n % 2 + 1 .. "}")
end

function response()
  n = n + 1
end

function done(summary, latency)
  print("p99 " .. latency:percentile(99) / 1000)
end
