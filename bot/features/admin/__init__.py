"""What admins and operators decide: settings, generations, self-play and brain files. And forget-me."""
