"""pandera schemas of the tables that harmtrack passes around and stores."""
