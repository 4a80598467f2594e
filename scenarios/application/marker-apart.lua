-- Looks, pays, and then marks: three commits.
function handle(msg)
  if db.value("SELECT 1 FROM processed_messages WHERE message_id = ?", msg.id) then
    return
  end
  db.exec("INSERT INTO payments VALUES (?, ?, ?)", msg.id, msg.key, msg.amount)
  db.exec("INSERT INTO processed_messages (message_id) VALUES (?)", msg.id)
end
