-- For wrk: asks for the address plus a number, from args[1] on, starting again from 0 at args[2].
local number, limit

function init(args)
  number, limit = tonumber(args[1]), tonumber(args[2])
end

function request()
  number = (number + 1) % limit
  return wrk.format(nil, wrk.path .. number)
end
