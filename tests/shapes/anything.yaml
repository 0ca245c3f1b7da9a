description: Any document, for the fuzz targets.
