type: boolean
