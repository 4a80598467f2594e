-- This table is in the memory of one process.
local seen = {}

function handle(msg)
  if seen[msg.id] then
    return
  end
  seen[msg.id] = true
  db.exec("INSERT INTO payments VALUES (?, ?, ?)",
    msg.id, msg.key, msg.amount)
end
