-- Looks, pays, and then marks, each by itself.
function handle(msg)
  local seen = db.value([[
    SELECT 1 FROM processed_messages
    WHERE message_id = ?]], msg.id)
  if seen then return end
  db.exec("INSERT INTO payments VALUES (?, ?, ?)",
    msg.id, msg.key, msg.amount)
  db.exec([[INSERT OR IGNORE INTO processed_messages
    (message_id) VALUES (?)]], msg.id)
end
