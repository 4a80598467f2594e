-- The marker and the payment commit together.
function handle(msg)
  db.begin()
  local added = db.exec([[
    INSERT OR IGNORE INTO processed_messages
    (message_id) VALUES (?)]], msg.id)
  if added == 1 then
    db.exec("INSERT INTO payments VALUES (?, ?, ?)",
      msg.id, msg.key, msg.amount)
  end
  db.commit()
end
