"""The parts of /data: from a visitor's file to a trained model, its predictions and its exports."""
