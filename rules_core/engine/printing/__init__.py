"""Works out what a sheet or a scene puts on paper."""
