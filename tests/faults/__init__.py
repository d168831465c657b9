"""What has broken real bots, done to the real `ttt bot` process. `stage.Stage` is the way in."""
